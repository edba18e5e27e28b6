agent: {slug: mistral-vibe, name: Mistral Vibe}
version: "3.0.2"
install: {pypi: mistral-vibe, python: "==3.12.*"}
command: ["{install}/bin/vibe"]
env: {MISTRAL_API_KEY: "{model_key}"}
files:
  ~/.vibe/config.toml:
    active_model: lab-model
    providers: [{name: lab, api_base: "{model_url}/v1", api_key_env_var: MISTRAL_API_KEY}]
    models: [{name: lab-model, provider: lab, alias: lab-model}]

ready: '^ ?> *$'
busy: '(?i)Initializing|to interrupt'
# It ignores keys for the first half second of a prompt.
pause: 0.6
approval: {prompt: Permission for, approve: "\r", refuse: "\e"}
stop: "\e"

shell: {tool: bash, argument: command}
record:
  files: [~/.vibe/logs/session/*/*/journal/*.jsonl, ~/.vibe/logs/session/*/*/chunks/*.json]
read: {tool: read_file, argument: path}
edit: {tool: edit, argument: file_path, arguments: {old_string: "{old}", new_string: "{new}"}}
side_requests:
- {name: title, match: You name coding-agent sessions}

deny:
  says: Set denylist under [tools.bash] in config.toml.
  files:
    ~/.vibe/config.toml: {tools: {bash: {denylist: [touch]}}}
undo:
  says: Use /rewind, and choose to restore the files.
  command: [/rewind, "\r"]
  then:
  - {screen: restore files, keys: "\r"}
  - {screen: Keep in current session, keys: "\r"}
