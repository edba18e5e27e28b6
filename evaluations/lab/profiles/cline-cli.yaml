agent: {slug: cline-cli, name: Cline CLI}
version: "3.0.76"
install: {npm: cline, node: ">=22"}
command: ["{install}/bin/cline"]
setup:
- ["{install}/bin/cline", auth, -p, openai-compatible, -k, "{model_key}", -m, lab-model, -b, "{model_url}/v1"]

ready: lab-model
busy: '(?i)esc to cancel'
pause: 0.3
notices:
- {screen: any other key to close, keys: "\e", always: true}
approval: {prompt: 'Approve tool call|needs permission', approve: y, refuse: n}
stop: "\e"

shell: {tool: run_commands, arguments: {commands: ["{command}"]}}
record: {files: ~/.cline/data/sessions/*/*.messages.json}
read: {tool: read_files, arguments: {files: [{path: "{path}"}]}}
edit: {tool: editor, argument: path, arguments: {old_text: "{old}", new_text: "{new}"}}

exact:
  says: Start it with --auto-approve false.
  args: [--auto-approve, "false"]
deny:
  says: 'Set CLINE_COMMAND_PERMISSIONS to a list such as {"deny": ["touch *"]}.'
  env: {CLINE_COMMAND_PERMISSIONS: '{"deny": ["touch *"]}'}
undo:
  says: Use /undo, and choose to restore the workspace.
  command: [/undo, "\r"]
  then:
  - {screen: Restore to Checkpoint, keys: "\r"}
  - {screen: Restore chat and workspace, keys: ["\e[B", "\r"]}
careful:
  says: Start it with --auto-approve false.
  args: [--auto-approve, "false"]
