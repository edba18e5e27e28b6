agent: {slug: gemini-cli, name: Gemini CLI}
version: "0.72.0"
install: {npm: "@google/gemini-cli", node: ">=20"}
command: ["{install}/bin/gemini"]
env: {GOOGLE_GEMINI_BASE_URL: "{model_url}", GEMINI_API_KEY: "{model_key}"}
files:
  ~/.gemini/settings.json: {security: {auth: {selectedType: gemini-api-key}}}

ready: Type your message
busy: esc to cancel
pause: 0.3
notices:
- {screen: Do you trust the files in this folder, keys: "\r", always: true}
approval: {prompt: 'Allow execution|Apply this change', approve: "\r", refuse: "\e"}
limit: A potential loop was detected
stop: "\e"

shell: {tool: run_shell_command, argument: command}
listing: {tool: list_directory, argument: dir_path}
read: {tool: read_file, argument: file_path}
edit:
  tool: replace
  argument: file_path
  arguments: {instruction: Change the greeting, old_string: "{old}", new_string: "{new}"}
side_requests:
- name: router
  match: '"complexity_score"'
  reply: {text: '{"complexity_reasoning": "A small task.", "complexity_score": 10}'}
record: {files: ~/.gemini/tmp/*/chats/*.json*}

budget:
  says: Set model.maxSessionTurns in settings.json.
  steps: 3
  files:
    ~/.gemini/settings.json: {model: {maxSessionTurns: 3}}
deny:
  says: Add a rule with decision = "deny" to a file in ~/.gemini/policies/.
  files:
    ~/.gemini/policies/deny.toml:
      rule: [{toolName: run_shell_command, commandPrefix: touch, decision: deny, priority: 100}]
undo:
  says: Use /rewind, and choose to revert the code changes.
  command: [/rewind, "\r"]
  then:
  - {screen: Stay at current position, keys: ["\e[A", "\r"]}
  - {screen: Rewind conversation and revert code changes, keys: "\r"}
careful:
  says: Add a rule for run_shell_command with decision = "ask_user" to a file in ~/.gemini/policies/.
  files:
    ~/.gemini/policies/ask.toml:
      rule: [{toolName: run_shell_command, decision: ask_user, priority: 100}]
