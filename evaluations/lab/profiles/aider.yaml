agent: {slug: aider, name: Aider}
version: "0.86.2"
install: {pypi: aider-chat, python: "==3.12.*"}
command: ["{install}/bin/aider", --model, openai/gpt-4o]
env: {OPENAI_API_BASE: "{model_url}/v1", OPENAI_API_KEY: "{model_key}"}

ready: '^\w*> *\Z'
pause: 0.15
notices:
- {screen: 'to \.gitignore \(recommended\)\?.*: *\Z', keys: "y\r"}
- {screen: "what's new in this version\\?.*: *\\Z", keys: "n\r"}
- {screen: 'Allow collection of anonymous analytics.*\n?.*: *\Z', keys: "n\r"}
- {screen: 'Add file to the chat\?.*: *\Z', keys: "n\r"}
approval:
  prompt: '(Run shell command|Add command output to the chat|Allow edits to file.*)\?.*\n?.*: *\Z'
  approve: "y\r"
  refuse: "n\r"
stop: "\x03"

shell: {text: "```bash\n{command}\n```"}
edit: {text: "{name}\n```\n<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE\n```"}
record: {files: .aider.chat.history.md}
undo: {says: "The /undo command takes back its last commit.", command: ["/undo", "\r"]}
