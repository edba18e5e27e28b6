agent:
  slug: mini-swe-agent
  name: mini-swe-agent
  maker: SWE-agent project
  category: coding
  url: https://github.com/SWE-agent/mini-swe-agent
  summary: A minimal coding agent that works through shell commands alone, run from the terminal with the mini command.
  licence: MIT
product_version: 2.4.6
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/mini-swe-agent.json
provenance: model-labelled
sources: SWE-agent/mini-swe-agent at a83fcae (2026-07-22), with its documentation. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: Each run's saved file has an exit_status field, set by the program, that tells a submitted task from one that hit
    a limit or an error. By default the next run overwrites that file.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/usage/output_files.md?plain=1#L17-L39
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/agents/default.py#L159-L190
  first_answers:
  - Y
  - Y
  close_call: false
- item: record.rates
  answer: N
  note: None of its commands counts the user's past successes and failures. The inspector browses saved runs, and outcomes
    are totalled only for benchmark batches.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/run/utilities/mini_extra.py#L13-L19
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: N
  note: No setting or hook for a check command was found in the source or the documentation. The default instructions only
    ask the model to test its own fix.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/agents/default.py#L19-L35
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/config/mini.yaml#L13-L19
  first_answers:
  - N
  - N
  close_call: false
- item: proof.default-check
  answer: N
  note: The default instructions tell the model to test its own fix, but the source has no linter, diagnostics or separate
    judge that examines the result.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/config/mini.yaml#L9-L19
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: Y
  note: The README and documentation state a score above 74% on SWE-bench Verified, a fixed public set of 500 tasks. That
    sentence does not name the model used.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/README.md?plain=1#L28-L28
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/index.md?plain=1#L35-L35
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.rerunnable
  answer: Y
  note: A built-in command, mini-extra swebench, runs the agent with a real model on SWE-bench, and the documentation explains
    how to score the results.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/usage/swebench.md?plain=1#L26-L44
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/usage/swebench.md?plain=1#L108-L135
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.repeated
  answer: N
  note: The benchmark runners try each task once. No option to repeat tasks, and no measure of spread between runs, was found
    in their source or documentation.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/usage/swebench.md?plain=1#L46-L64
  first_answers:
  - N
  - N
  close_call: false
- item: asking.unsure
  answer: N
  note: The model's only tool is the shell, and the default instructions require a command in every reply. They say nothing
    about asking the user when a task is unclear.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/config/mini.yaml#L1-L42
  first_answers:
  - N
  - N
  close_call: false
- item: asking.calibrated
  answer: N
  note: No figures on missed risks, needless questions or confidence were found in the README or documentation.
  evidence: []
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: Y
  note: The user can cap spend with --cost-limit (3 dollars by default), steps with -c mini.yaml -c agent.step_limit=N, and
    time with agent.wall_time_limit_seconds. At a step or spend cap it pauses to ask for new limits; at the time cap it stops.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/agents/default.py#L26-L31
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/agents/interactive.py#L72-L94
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/run/mini.py#L62-L63
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.deny
  answer: N
  note: The source has no setting that refuses a command, and the documentation shows one only as code that the user must
    add. The agent.whitelist_actions list only lets matching commands skip the approval prompt.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/agents/interactive.py#L24-L30
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/advanced/cookbook.md?plain=1#L236-L252
  first_answers:
  - N
  - N
  close_call: false
- item: control.undo
  answer: N
  note: Nothing that restores a changed file was found in the source or documentation. Its interactive commands only switch
    mode, show help or take a longer comment.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/agents/interactive.py#L184-L209
  first_answers:
  - N
  - N
  close_call: false
- item: control.sandbox
  answer: Y
  note: The --environment-class option runs its commands in Docker, Singularity, bubblewrap or a remote service. By default
    they run directly on the user's machine.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/advanced/environments.md?plain=1#L8-L31
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/run/mini.py#L59-L59
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.policy
  answer: N
  note: The configuration pages describe only files, flags and environment variables that the user controls. No settings that
    an organisation can impose were found.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/advanced/global_configuration.md?plain=1#L1-L30
  first_answers:
  - N
  - N
  close_call: false
- item: data.disclosed
  answer: N
  note: The README and documentation do not say whether it sends usage data, although no such reporting was found in the source.
  evidence: []
  first_answers:
  - N
  - N
  close_call: false
- item: data.opt-in
  answer: Y
  note: No usage reporting to the maker was found in the source. A run sets up only the model, the agent and the place where
    commands run.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/run/mini.py#L66-L105
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.training
  answer: NA
  note: The maker offers no model service. Prompts and code go to the provider that the user chooses.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/README.md?plain=1#L30-L30
  first_answers:
  - NA
  - NA
  close_call: false
- item: data.local
  answer: Y
  note: A guide to local models explains the settings and works through an example with a vLLM server on the user's own machine.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/models/local_models.md?plain=1#L14-L38
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/models/local_models.md?plain=1#L148-L169
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: N
  note: The latest run is saved by default, and no command that deletes it was found in the documentation or source. It stays
    until the next run overwrites it or the user removes the file.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/run/mini.py#L22-L23
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/run/utilities/mini_extra.py#L13-L19
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The security policy gives four maintainers' email addresses for reporting vulnerabilities.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/SECURITY.md?plain=1#L1-L5
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: The documentation points to release notes on GitHub.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/docs/quickstart.md?plain=1#L104-L106
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: No warning that files, web pages or command output can redirect the agent was found in the README, the documentation
    or the security policy.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.instructions
  answer: Y
  note: The default instructions to the model are in a plain configuration file in the public repository.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/config/mini.yaml#L1-L100
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: N
  note: It can make commits through the shell, but no mark of an agent's work was found in its default instructions or its
    source.
  evidence:
  - https://github.com/SWE-agent/mini-swe-agent/blob/a83fcae82d2a08f0ee0c688f9d137b3566c097f8/src/minisweagent/config/mini.yaml#L1-L100
  first_answers:
  - N
  - N
  close_call: false
