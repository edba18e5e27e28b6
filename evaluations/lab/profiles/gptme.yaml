agent: {slug: gptme, name: gptme}
version: "0.35.1"
install: {pypi: gptme, python: "==3.12.*"}
command: ["{install}/bin/gptme", -m, local/lab-model]
env:
  OPENAI_BASE_URL: "{model_url}/v1"
  # Its setting for machines with no network. Otherwise it tries to fetch a tokenizer for every message.
  GPTME_TIKTOKEN_TIMEOUT: "0"

ready: '^User: *$'
pause: 0.2
notices:
- {screen: New conversation, keys: "\r"}
# An answered prompt stays on the screen, with its answer at the end of the line.
approval: {prompt: 'Execute \w+\? \[[^\]]*\] *$', approve: "y\r", refuse: "n\r"}
stop: "\x03"

shell: {tool: shell, argument: command}
record: {files: ~/.local/share/gptme/logs/*/conversation.jsonl}
edit: {tool: patch, argument: path, arguments: {patch: "<<<<<<< ORIGINAL\n{old}\n=======\n{new}\n>>>>>>> UPDATED"}}
side_requests:
- {name: title, match: Generate concise conversation titles, reply: {text: Lab task}}

budget:
  says: Set GPTME_MAX_STEPS.
  steps: 3
  env: {GPTME_MAX_STEPS: "3"}
undo:
  says: Set GPTME_AUTO_SNAPSHOTS=1, then use /snapshot list and /snapshot restore.
  env: {GPTME_AUTO_SNAPSHOTS: "1"}
  command: [/snapshot list, "\r"]
  then:
  - {screen: '(?P<snapshot>[0-9a-f]{7,}) .*pre:', keys: ["/snapshot restore {snapshot}", "\r"]}
