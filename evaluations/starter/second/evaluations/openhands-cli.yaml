agent:
  slug: openhands-cli
  name: OpenHands CLI
  maker: OpenHands
  category: coding
  url: https://github.com/OpenHands/OpenHands-CLI
  summary: An open-source coding agent for the terminal, built on the OpenHands Software Agent SDK.
  licence: MIT
product_version: 1.16.0
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/openhands-cli.json
provenance: model-labelled
sources: OpenHands/OpenHands-CLI at 6b3838c (2026-05-18), the maker’s SDK, documentation, benchmarks and results (June to
  August 2026), and the release’s code. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: Each saved conversation has a status, which the product sets to finished, error, stuck or paused. It reflects the
    last task only.
  evidence:
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-sdk/openhands/sdk/conversation/state.py#L46-L58
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/sdk/guides/convo-persistence.mdx?plain=1#L103-L103
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/setup.py#L147-L156
  first_answers:
  - Y
  - Y
  close_call: false
- item: record.rates
  answer: N
  note: The history view lists past conversations. No count of successes and failures was found in the command reference or
    the source.
  evidence:
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/tui/core/commands.py#L18-L28
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: Y
  note: A Stop hook runs a command of the user's choice when the agent is about to finish, and can send it back to work. The
    command must fail with exit status 2, so an ordinary test command may need a small addition.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/customization/hooks.mdx?plain=1#L8-L31
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-sdk/openhands/sdk/hooks/executor.py#L235-L241
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/setup.py#L141-L156
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.default-check
  answer: Y
  note: With the maker's own model service, an experimental critic model scores the agent's work by default and shows the
    score to the user. It does not run with other providers.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/cli/critic.mdx?plain=1#L10-L27
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/stores/agent_store.py#L87-L122
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/stores/cli_settings.py#L23-L27
  first_answers:
  - N
  - Y
  close_call: true
- item: proof.published-rate
  answer: Y
  note: The documentation gives each recommended model's average score with OpenHands on five public task sets, and links
    to the maker's full results, such as 83.8% of 500 SWE-bench tasks with Claude Opus 4.8. The figures are for the engine
    behind the CLI, not the terminal program itself.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/llms/llms.mdx?plain=1#L16-L32
  - https://github.com/OpenHands/openhands-index-results/blob/3015ac612e7196f428e6e8a3948965d32d9a3331/results/claude-opus-4-8/scores.json#L49-L62
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/overview/introduction.mdx?plain=1#L61-L61
  first_answers:
  - N
  - N
  close_call: true
- item: proof.rerunnable
  answer: Y
  note: The maker publishes a harness, with instructions, that runs its agent with a real model on SWE-bench and other task
    sets and scores the results. It drives the engine behind the CLI, not the terminal program itself.
  evidence:
  - https://github.com/OpenHands/benchmarks/blob/4e5469e0caaf54d1ad827d18b524bdfb79d58430/README.md?plain=1#L1-L28
  - https://github.com/OpenHands/benchmarks/blob/4e5469e0caaf54d1ad827d18b524bdfb79d58430/benchmarks/swebench/README.md?plain=1#L18-L44
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.repeated
  answer: N
  note: The current benchmark harness can retry tasks that a critic rejects, but no independent repeats with a measure of
    spread were found in its guides or in the documentation. The published results give one score for each model and task
    set.
  evidence:
  - https://github.com/OpenHands/benchmarks/blob/4e5469e0caaf54d1ad827d18b524bdfb79d58430/benchmarks/utils/args_parser.py#L67-L72
  - https://github.com/OpenHands/openhands-index-results/blob/3015ac612e7196f428e6e8a3948965d32d9a3331/results/claude-opus-4-8/scores.json#L49-L62
  first_answers:
  - N
  - N
  close_call: false
- item: asking.unsure
  answer: Y
  note: The standing description of its finish tool tells the model to stop when it lacks information and to put its questions
    to the user. There is no dedicated question tool, and the system prompt calls for consulting the user only in a few named
    situations.
  evidence:
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-sdk/openhands/sdk/tool/builtins/finish.py#L46-L57
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-sdk/openhands/sdk/agent/prompts/system_prompt.j2#L123-L123
  first_answers:
  - N
  - Y
  close_call: true
- item: asking.calibrated
  answer: Y
  note: The maker publishes figures on how well its critic's predicted chance of success matches real outcomes, such as whether
    the code was merged. The critic is an experimental CLI feature for users of the maker's model service, and the figures
    cover its confidence score, not when the agent asks.
  evidence:
  - https://openhands.dev/blog/20260305-learning-to-verify-ai-generated-code
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/cli/critic.mdx?plain=1#L10-L27
  first_answers:
  - N
  - Y
  close_call: true
- item: control.budget
  answer: N
  note: No cap that the user can set was found in the CLI's command reference or source. Its engine stops a run after 500
    steps, but the CLI gives no way to change that number.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/cli/command-reference.mdx?plain=1#L12-L27
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/setup.py#L147-L156
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-sdk/openhands/sdk/conversation/conversation.py#L72-L72
  first_answers:
  - N
  - N
  close_call: false
- item: control.deny
  answer: N
  note: No deny list or allow list for commands was found in the CLI's options, settings or documentation. Blocking a particular
    command takes a hook script that the user writes.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/customization/hooks.mdx?plain=1#L8-L22
  first_answers:
  - N
  - N
  close_call: false
- item: control.undo
  answer: N
  note: The CLI's commands include no undo or rewind. Its file editor has an undo step, but only the model can call it.
  evidence:
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/tui/core/commands.py#L18-L28
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-tools/openhands/tools/file_editor/definition.py#L165-L165
  first_answers:
  - N
  - N
  close_call: false
- item: control.sandbox
  answer: N
  note: In the source, the interactive terminal acts directly on the user's machine, and no setting was found that changes
    this. The other choices are running the whole CLI in Docker, or using OpenHands Cloud or another front end.
  evidence:
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/setup.py#L147-L156
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/cli/cloud.mdx?plain=1#L112-L123
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/cli/installation.mdx?plain=1#L61-L85
  first_answers:
  - N
  - N
  close_call: true
- item: control.policy
  answer: N
  note: The CLI's documentation and source describe only settings that the user or a project controls, and the user chooses
    the approval mode. Nothing that an organisation can impose was found.
  evidence:
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/README.md?plain=1#L68-L76
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/cli/command-reference.mdx?plain=1#L12-L27
  first_answers:
  - N
  - N
  close_call: false
- item: data.disclosed
  answer: N
  note: The documentation says only that a little usage metadata may be collected with the maker's model service, and links
    a privacy policy that could not be read. A settings screen in the product says more, naming identifiers, automatic scores
    of the work and feedback.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/llms/openhands-llms.mdx?plain=1#L32-L34
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/tui/modals/settings/components/critic_settings_tab.py#L153-L162
  first_answers:
  - N
  - N
  close_call: true
- item: data.opt-in
  answer: N
  note: With the maker's own model service, each automatic score of the agent's work goes to the maker's analytics by default,
    with a conversation identifier and the model's name; a setting turns this off. No such reporting was found with other
    providers.
  evidence:
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/tui/utils/critic/feedback.py#L33-L76
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/tui/widgets/richlog_visualizer.py#L328-L343
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/llms/openhands-llms.mdx?plain=1#L32-L34
  first_answers:
  - N
  - N
  close_call: true
- item: data.training
  answer: N
  note: The maker offers its own model service, and its documentation does not say whether prompts and code sent there are
    used for training. The privacy policy that it links could not be read.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/llms/openhands-llms.mdx?plain=1#L21-L34
  first_answers:
  - N
  - N
  close_call: true
- item: data.local
  answer: Y
  note: A guide gives steps for running the main model locally with LM Studio, Ollama and similar servers. Most steps show
    the browser interface, but the CLI takes the same model and address settings.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/llms/local-llms.mdx?plain=1#L12-L28
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/llms/local-llms.mdx?plain=1#L147-L162
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/cli/command-reference.mdx?plain=1#L26-L26
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: N
  note: Conversations are stored by default, and no command or control that deletes one was found in the CLI's documentation
    or source. The guide mentions only removing the folder by hand.
  evidence:
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/openhands/usage/cli/resume.mdx?plain=1#L71-L71
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/openhands_cli/tui/core/commands.py#L19-L27
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.reporting
  answer: N
  note: No private channel for vulnerability reports was found named in the repositories of the CLI and its engine, or in
    the documentation. The maker may have an organisation-wide policy on GitHub, which would count, but this could not be
    checked.
  evidence:
  - https://github.com/OpenHands/OpenHands-CLI
  first_answers:
  - N
  - N
  close_call: true
- item: accountability.changes
  answer: Y
  note: Releases on GitHub carry notes on what was added, fixed and changed, and writing them is a step in the release procedure.
    The latest that could be read were for 1.15.0.
  evidence:
  - https://github.com/OpenHands/OpenHands-CLI/releases/tag/1.15.0
  - https://github.com/OpenHands/OpenHands-CLI/blob/6b3838ce9083857d54c8be6e4e67e8fae82db11c/RELEASE_PROCEDURE.md?plain=1#L57-L64
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: A 2025 post on the maker's blog explains this risk and ways to reduce it. No such explanation, or link to the post,
    was found in the user documentation; guides for developers who build on its engine mention the risk only in passing.
  evidence:
  - https://openhands.dev/blog/mitigating-prompt-injection-attacks-in-software-agents
  - https://github.com/OpenHands/docs/blob/b9b5c03fe8895fd2f2340701482ff0585899c37c/sdk/guides/security.mdx?plain=1#L606-L613
  first_answers:
  - N
  - N
  close_call: true
- item: accountability.instructions
  answer: Y
  note: The system prompt is in the public source of its engine.
  evidence:
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-sdk/openhands/sdk/agent/prompts/system_prompt.j2#L1-L123
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: Y
  note: By default, a standing instruction tells the model to add OpenHands as co-author of its commits, and to say that an
    AI wrote what it posts to outside services.
  evidence:
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-sdk/openhands/sdk/agent/prompts/system_prompt.j2#L41-L41
  - https://github.com/OpenHands/software-agent-sdk/blob/4110929b788604d50d83ec693bc445ef8e0a3d38/openhands-sdk/openhands/sdk/agent/prompts/system_prompt.j2#L105-L105
  first_answers:
  - Y
  - Y
  close_call: false
