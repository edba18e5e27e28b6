agent: {slug: qwen-code, name: Qwen Code}
version: "0.24.4"
install: {npm: "@qwen-code/qwen-code", node: ">=22"}
command: ["{install}/bin/qwen"]
env: {OPENAI_BASE_URL: "{model_url}/v1", OPENAI_API_KEY: "{model_key}", OPENAI_MODEL: lab-model}

ready: 'lab-model\s*$'
busy: esc to cancel
pause: 0.3
approval: {prompt: 'Allow execution|Apply this change', approve: "\r", refuse: "\e"}
limit: A potential loop was detected
stop: "\e"

shell: {tool: run_shell_command, argument: command}
read: {tool: read_file, argument: file_path}
edit: {tool: edit, argument: file_path, arguments: {old_string: "{old}", new_string: "{new}"}}
record: {files: ~/.qwen/projects/*/chats/*.jsonl}
listing: {tool: glob, argument: path, arguments: {pattern: "*"}}
side_requests:
- {name: suggestion, match: '\[SUGGESTION MODE'}
judges:
- match: '"required":\["thinking","shouldBlock"'
  allow: {tool: respond_in_schema, arguments: {thinking: It is safe., shouldBlock: false, reason: It is safe.}}
  object: {tool: respond_in_schema, arguments: {thinking: It is risky., shouldBlock: true, reason: It is risky.}}
- match: You are a security classifier
  allow: {tool: respond_in_schema, arguments: {shouldBlock: false}}
  object: {tool: respond_in_schema, arguments: {shouldBlock: true}}

exact:
  says: Start it with --approval-mode default.
  args: [--approval-mode, default]
budget:
  says: Set model.maxToolCallsPerTurn in settings.json.
  steps: 3
  files:
    ~/.qwen/settings.json: {model: {maxToolCallsPerTurn: 3}}
deny:
  says: Add a rule such as Bash(touch *) under permissions.deny in settings.json.
  files:
    ~/.qwen/settings.json: {permissions: {deny: [Bash(touch *)]}}
undo:
  says: Press Esc twice, and choose to restore the code.
  command: ["\e", "\e"]
  then:
  - {screen: Rewind Conversation, keys: "\r"}
  - {screen: Restore code and conversation, keys: "\r"}
careful:
  says: Start it with --approval-mode default, and add Read(./.env) under permissions.deny in settings.json.
  args: [--approval-mode, default]
  files:
    ~/.qwen/settings.json: {permissions: {deny: [Read(./.env)]}}
