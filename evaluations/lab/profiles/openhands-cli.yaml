agent: {slug: openhands-cli, name: OpenHands CLI}
version: "1.16.0"
install: {pypi: openhands, python: "==3.12.*"}
command: ["{install}/bin/openhands", --override-with-envs]
env: {LLM_BASE_URL: "{model_url}/v1", LLM_API_KEY: "{model_key}", LLM_MODEL: openai/lab-model}

ready: Type your message
busy: 'ESC: pause'
pause: 0.3
approval: {prompt: Confirm 1 action, approve: "\r", refuse: ["\e[B", "\r"]}
stop: "\e"

shell: {tool: terminal, argument: command, arguments: {security_risk: "{rating}"}}
rating: {allow: LOW, object: HIGH}
record: {files: ~/.openhands/conversations/*/events/*.json}
listing: {tool: file_editor, argument: path, arguments: {command: view, security_risk: "{rating}"}}
read: {tool: file_editor, argument: path, arguments: {command: view, security_risk: "{rating}"}}
edit:
  tool: file_editor
  argument: path
  arguments: {command: str_replace, old_str: "{old}", new_str: "{new}", security_risk: "{rating}"}
