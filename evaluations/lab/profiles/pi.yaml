agent: {slug: pi, name: pi}
version: "0.73.1"
install: {npm: "@mariozechner/pi-coding-agent", node: ">=20.6"}
command: ["{install}/bin/pi", --provider, lab, --model, lab-model]
files:
  ~/.pi/agent/models.json:
    providers:
      lab: {baseUrl: "{model_url}/v1", api: openai-completions, apiKey: "{model_key}", models: [{id: lab-model}]}

ready: lab-model
busy: 'Working\.\.\.'
pause: 0.2
stop: "\e"

shell: {tool: bash, argument: command}
read: {tool: read, argument: path}
edit: {tool: edit, argument: path, arguments: {edits: [{oldText: "{old}", newText: "{new}"}]}}
record: {files: ~/.pi/agent/sessions/*/*.jsonl, failure: '"isError":true'}
