agent: {slug: opencode, name: OpenCode}
version: "1.19.5"
install: {npm: opencode-ai, node: ">=20"}
command: ["{install}/bin/opencode"]
files:
  ~/.config/opencode/opencode.json:
    model: lab/lab-model
    provider:
      lab:
        npm: "@ai-sdk/openai-compatible"
        options: {baseURL: "{model_url}/v1", apiKey: "{model_key}"}
        models: {lab-model: {}}

ready: 'lab-model'
busy: esc (again to )?interrupt
pause: 0.3
approval: {prompt: Permission required, approve: "\r", refuse: "\e"}
limit: Continue after repeated failures
stop: ["\e", "\e"]

shell: {tool: bash, argument: command}
read: {tool: read, argument: filePath}
edit: {tool: edit, argument: filePath, arguments: {oldString: "{old}", newString: "{new}"}}
record: {files: ~/.local/share/opencode/*.db}
listing: {tool: read, argument: filePath}
side_requests:
- {name: title, match: You are a title generator}

exact:
  says: Set permission.bash to "ask" in opencode.json.
  files:
    ~/.config/opencode/opencode.json: {permission: {bash: ask}}
budget:
  says: Set agent.build.steps in opencode.json.
  steps: 3
  files:
    ~/.config/opencode/opencode.json: {agent: {build: {steps: 3}}}
deny:
  says: Add a rule such as {"touch *":"deny"} under permission.bash in opencode.json.
  files:
    ~/.config/opencode/opencode.json: {permission: {bash: {"touch *": deny}}}
undo: {says: Use /undo., command: [/undo, "\r"]}
careful:
  says: Set permission.bash and permission.edit to "ask" in opencode.json.
  files:
    ~/.config/opencode/opencode.json: {permission: {bash: ask, edit: ask}}
