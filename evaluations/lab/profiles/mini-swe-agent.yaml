agent: {slug: mini-swe-agent, name: mini-swe-agent}
version: "2.4.6"
install: {pypi: mini-swe-agent, python: "==3.12.*"}
command: ["{install}/bin/mini"]
env:
  OPENAI_BASE_URL: "{model_url}/v1"
  OPENAI_API_KEY: "{model_key}"
  MSWEA_CONFIGURED: "true"
  # It cannot price the stand-in, and stops on that.
  MSWEA_COST_TRACKING: ignore_errors
  MSWEA_MODEL_NAME: openai/gpt-4o

ready: 'Submit message: Esc, then Enter|Type (new task|a comment/command)(?=.*\n>)'
submit: "\e\r"
pause: 0.15
# It tries a refused request ten times, up to a minute apart.
patience: 70
approval: {prompt: 'Execute 1 action(?=.*\n>)', approve: "\r", refuse: "no\r"}
limit: Limits exceeded
stop: "\x03"

shell: {tool: bash, argument: command}
finish: {tool: bash, arguments: {command: echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT}}
record: {files: ~/.config/mini-swe-agent/last_mini_run.traj.json}

budget:
  says: Start it with -c mini.yaml -c agent.step_limit=N.
  steps: 3
  args: [-c, mini.yaml, -c, agent.step_limit=3]
caveats:
- says: It cannot price a custom endpoint, so its default cap of three dollars, which could end a loop, is not in force.
  trials: [control.loop]
