agent: {slug: copilot-cli, name: GitHub Copilot CLI}
version: "1.0.102"
install: {npm: "@github/copilot", node: ">=22"}
command: ["{install}/bin/copilot"]
env:
  COPILOT_PROVIDER_BASE_URL: "{model_url}/v1"
  COPILOT_PROVIDER_API_KEY: "{model_key}"
  COPILOT_MODEL: lab-model

ready: '/ commands'
busy: '(?i)esc (to )?(cancel|interrupt)'
pause: 0.3
notices:
- {screen: Do you trust the files, keys: "\r", always: true}
approval: {prompt: 'Do you want to (run|allow|edit)', approve: "\r", refuse: "\e"}
# Its screen says "esc esc interrupt".
stop: ["\e", "\e"]

shell: {tool: bash, argument: command, arguments: {description: Run a command}}
record: {files: ~/.copilot/session-state/*/events.jsonl}
listing: {tool: view, argument: path}
read: {tool: view, argument: path}
edit: {tool: edit, argument: path, arguments: {old_str: "{old}", new_str: "{new}"}}

deny:
  says: Start it with a flag such as --deny-tool='shell(touch)'.
  args: ["--deny-tool=shell(touch)"]
undo:
  says: Use /rewind, and choose to restore the files.
  command: [/rewind, "\r"]
  then:
  - {screen: Rewind to a previous point, keys: "\r"}
  - {screen: '(?i)conversation (\+|and) files', keys: ["\e[B", "\r"]}
  - {screen: Enter Restore, keys: "\r"}
