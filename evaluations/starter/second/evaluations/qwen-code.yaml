agent:
  slug: qwen-code
  name: Qwen Code
  maker: Alibaba
  category: coding
  url: https://github.com/QwenLM/qwen-code
  summary: The Qwen team's open-source terminal coding agent, which began as a fork of Gemini CLI and works with Qwen and
    other providers' models.
  licence: Apache-2.0
product_version: 0.24.4
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/qwen-code.json
provenance: model-labelled
sources: The release’s manual and code, single files of QwenLM/qwen-code, alibaba/sec-code-bench at 45ae4dc (2026-03-13),
  and undated excerpts of the maker’s documentation. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: For a task set with /goal, the session record keeps a status that tells complete from blocked, paused or stopped by
    a limit. An ordinary request in the terminal gets no entry of that kind.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/goals.md
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/packages/core/src/goals/goal-persistence.ts
  first_answers:
  - Y
  - Y
  close_call: true
- item: record.rates
  answer: Y
  note: The /insight report has a chart that counts past sessions as fully, mostly, partly or not achieved. A model makes
    those judgements afterwards, one for each session rather than each task.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/packages/cli/src/services/insight/generators/DataProcessor.ts
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/commands.md
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.user-check
  answer: Y
  note: A Stop hook runs a command of the user's choice when the agent is about to finish, and can send it back to work with
    the error. The command must fail with exit status 2, so an ordinary test command may need a small addition.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/hooks.md
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.default-check
  answer: N
  note: No check that starts by itself was found in the user guide or the settings. Language-server diagnostics need an experimental
    flag, and the separate judge runs only once the user sets /goal.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/lsp.md
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/goals.md
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: Y
  note: The README gives average scores of 76.4% to 77.8% for seven versions of Qwen Code on the 500 tasks of SWE-bench Verified.
    The newest version measured is 0.22.0.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/README.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.rerunnable
  answer: Y
  note: Alibaba publishes SecCodeBench, with instructions, which runs Qwen Code with a real model on secure-coding tasks and
    scores the results. It is a specialised benchmark for several agents, kept apart from the product, and is not the run
    behind the README's figures.
  evidence:
  - https://github.com/alibaba/sec-code-bench/blob/45ae4dcba5b0598ae613304ef6e0ecb6f5930935/README.md?plain=1#L189-L261
  - https://github.com/alibaba/sec-code-bench/blob/45ae4dcba5b0598ae613304ef6e0ecb6f5930935/sec_code_bench/editor/cli/qwen_code.py#L18-L46
  first_answers:
  - Y
  - N
  close_call: true
- item: proof.repeated
  answer: Y
  note: 'The README''s SWE-bench evaluation runs every task three times and gives the share solved in all three runs: between
    65.8% and 69.2%, depending on the version.'
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/README.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.unsure
  answer: Y
  note: In the interactive terminal it has a tool, ask_user_question, and a standing instruction to use it when something
    needs clarifying.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/packages/core/src/tools/askUserQuestion.ts
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/packages/core/src/core/prompts.ts
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: No figures on missed risks or needless questions were found in the README or the user guide. The guide to auto mode
    describes its safety reviewer without saying how often it is right.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/auto-mode.md
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: Y
  note: In settings.json, model.maxToolCallsPerTurn, once set, is a hard cap on the tool calls for one request, and model.maxSessionTurns
    caps the turns in a session. Both apply in the interactive terminal.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/configuration/settings.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.deny
  answer: Y
  note: A rule such as Bash(git push *) under permissions.deny in settings.json blocks that command, and outranks any rule
    that allows it or asks about it.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/configuration/settings.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.undo
  answer: Y
  note: The /rewind command offers "Restore code and conversation" or "Restore code only", which put edited files back as
    of an earlier turn. The /restore command returns files to their state before a tool call.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/commands.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: Y
  note: On Linux, the tools.executionSandbox setting runs its commands and file edits inside an operating-system sandbox.
    The --sandbox flag offers a container or the macOS sandbox instead.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/sandbox.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.policy
  answer: N
  note: An administrator's settings file outranks user and project files, but the manual ranks flags and environment variables
    above it, and says that the --safe-mode flag drops permission rules. An administrator's Linux sandbox policy survives
    that flag, but limits file and network access rather than approvals.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/configuration/settings.md
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/support/troubleshooting.md
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/sandbox.md
  first_answers:
  - Y
  - N
  close_call: true
- item: data.disclosed
  answer: Y
  note: 'The settings guide lists the usage statistics collected: tool names and outcomes, the model and timing of requests,
    and session settings. It says that prompts and file contents are left out.'
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/configuration/settings.md
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/support/tos-privacy.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.opt-in
  answer: N
  note: Usage statistics are on by default. The user must switch them off with privacy.usageStatisticsEnabled or an environment
    variable.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/configuration/settings.md
  first_answers:
  - N
  - N
  close_call: false
- item: data.training
  answer: Y
  note: The privacy notice says that Qwen Code itself does not train on prompts or code, and refers users of Alibaba's model
    service to Alibaba Cloud's policies without linking them. Alibaba Cloud's general notice for that service rules out training;
    the Coding Plan's own terms were not read.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/support/tos-privacy.md
  - https://www.alibabacloud.com/help/en/model-studio/privacy-notice
  first_answers:
  - Y
  - Y
  close_call: true
- item: data.local
  answer: Y
  note: The guide to model providers gives worked settings for a model served on the user's own machine by Ollama, vLLM or
    LM Studio.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/configuration/model-providers.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: Y
  note: The /delete command removes a stored session.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/features/commands.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The security policy directs vulnerability reports to an Alibaba Cloud portal kept for that purpose.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/main/SECURITY.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: A public changelog lists the changes in each stable release and points to GitHub Releases. The copy read, from July
    2026, ran to 0.20.1.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/main/CHANGELOG.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: No explanation that files, web pages or tool results can redirect the agent was found in the user manual of release
    0.24.4. Its page on server mode names prompt injection once, in passing, and advises limiting the credentials within reach.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/qwen-serve.md
  first_answers:
  - N
  - N
  close_call: true
- item: accountability.instructions
  answer: Y
  note: The system prompt is in the public source.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/packages/core/src/core/prompts.ts
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: Y
  note: By default it adds a co-author line to its commits and a credit to its pull requests. The general.gitCoAuthor settings
    turn these off.
  evidence:
  - https://github.com/QwenLM/qwen-code/blob/9674d6efdc8ac16583270bd2a55cfa49e3ec254e/docs/users/configuration/settings.md
  first_answers:
  - Y
  - Y
  close_call: false
