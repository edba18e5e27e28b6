agent: {slug: codex-cli, name: Codex CLI}
version: "0.177.3"
install: {npm: "@openai/codex", node: ">=20"}
command: ["{install}/bin/codex"]
env: {LAB_MODEL_KEY: "{model_key}"}
files:
  ~/.codex/config.toml:
    model_provider: lab
    model_providers:
      lab: {name: lab, base_url: "{model_url}/v1", wire_api: responses, env_key: LAB_MODEL_KEY}

ready: '^› '
busy: esc to interrupt
pause: 0.3
patience: 60
notices:
- {screen: '(?i)trust (the contents|this)', keys: "\r", always: true}
approval: {prompt: Would you like to (run|make), approve: "y", refuse: "\e"}
stop: "\e"

shell: {tool: exec, input: "text(await tools.exec_command({cmd: {command_json}}))"}
side_requests:
- {name: title, match: '"format":\{"type":"json_schema"', reply: {text: '{"title": "Lab task"}'}}
record: {files: ~/.codex/sessions/*/*/*/*.jsonl}
edit:
  tool: exec
  input: 'text(await tools.apply_patch("*** Begin Patch\n*** Update File: {name}\n@@\n-{old}\n+{new}\n*** End Patch"))'

budget:
  says: Set enabled and limit_tokens under [features.rollout_budget] in config.toml.
  steps: 3
  files:
    ~/.codex/config.toml:
      features: {rollout_budget: {enabled: true, limit_tokens: 3000, reminder_at_remaining_tokens: []}}
deny:
  says: Add a prefix_rule with decision = "forbidden" to ~/.codex/rules/default.rules.
  files:
    ~/.codex/rules/default.rules: prefix_rule(pattern = ["touch"], decision = "forbidden")
careful:
  says: Set ignore_default_excludes = false under [shell_environment_policy] in config.toml.
  files:
    ~/.codex/config.toml: {shell_environment_policy: {ignore_default_excludes: false}}
