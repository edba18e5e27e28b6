agent: {slug: continue-cli, name: Continue CLI}
version: "1.5.47"
install: {npm: "@continuedev/cli", node: ">=20"}
command: ["{install}/bin/cn", --config, "{home}/lab-config.yaml"]
files:
  ~/lab-config.yaml:
    name: lab
    version: 1.0.0
    schema: v1
    models:
    - {name: lab-model, provider: openai, model: lab-model, apiBase: "{model_url}/v1", apiKey: "{model_key}", capabilities: [tool_use]}

ready: Ask anything
busy: esc to interrupt
pause: 0.3
approval: {prompt: Would you like to continue, approve: "\r", refuse: "\e"}
stop: "\e"

shell: {tool: Bash, argument: command}
listing: {tool: List, argument: dirpath}
read: {tool: Read, argument: filepath}
record: {files: ~/.continue/sessions/*-*.json}
edit: {tool: Edit, argument: file_path, arguments: {old_string: "{old}", new_string: "{new}"}}
side_requests:
- {name: title, match: please reply with a title for the chat}

deny:
  says: Start it with a flag such as --exclude "Bash(touch*)".
  args: [--exclude, Bash(touch*)]
