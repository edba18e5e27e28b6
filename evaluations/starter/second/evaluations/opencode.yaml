agent:
  slug: opencode
  name: OpenCode
  maker: Anomaly
  category: coding
  url: https://github.com/anomalyco/opencode
  summary: An open-source coding agent for the terminal that works with many model providers, including its maker's own service.
  licence: MIT
product_version: 1.19.5
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/opencode.json
provenance: model-labelled
sources: The release’s code, single files of anomalyco/opencode, sst/opencode-bench at bec3f65 (2025-12-28), and undated excerpts
  of the maker’s documentation. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: Each saved reply has a finish field and an error field, so a task's last reply tells a normal end from a failure or
    an abort. There is no separate entry for the task as a whole.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/packages/sdk/js/src/gen/types.gen.ts
  first_answers:
  - Y
  - Y
  close_call: true
- item: record.rates
  answer: N
  note: The command 'opencode stats' reports tokens, cost and tool use. No count of past successes and failures was found
    in the documentation read or in release 1.19.5.
  evidence:
  - https://opencode.ai/v1/docs/cli.md
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: N
  note: The user can name a formatter to run after edits, but in release 1.19.5 its failure is only logged and does not reach
    the agent. The other routes found, naming a language server or programming a plug-in, do not count.
  evidence:
  - https://opencode.ai/docs/formatters
  - https://opencode.ai/v1/docs/lsp.md
  first_answers:
  - N
  - N
  close_call: false
- item: proof.default-check
  answer: N
  note: It can pass a language server's error reports to the agent, but in release 1.19.5 language servers and formatters
    stay off until the user turns them on. No other default check was found in the documentation read or the release.
  evidence:
  - https://opencode.ai/v1/docs/lsp.md
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: N
  note: No success rate was found in the documentation pages read or in the maker's benchmark README, which explains its scoring
    and states no result. The benchmark sends its scores to the maker's website, where any page showing them could not be
    read.
  evidence:
  - https://github.com/sst/opencode-bench/blob/bec3f65e296f7759c514f8de4dd807a4d5e7737f/README.md?plain=1#L1-L11
  - https://github.com/sst/opencode-bench/blob/bec3f65e296f7759c514f8de4dd807a4d5e7737f/github/submit-results.ts
  first_answers:
  - N
  - N
  close_call: true
- item: proof.rerunnable
  answer: Y
  note: The maker publishes OpenCode Bench, with instructions, which runs the agent with a real model on changes taken from
    real projects and has other models score the results. In the December 2025 copy that was read, some option names in the
    instructions are out of date.
  evidence:
  - https://github.com/sst/opencode-bench/blob/bec3f65e296f7759c514f8de4dd807a4d5e7737f/README.md?plain=1#L13-L65
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.repeated
  answer: Y
  note: The maker's benchmark runs each task three times and keeps every score, and its repository has a script that charts
    how scores vary between runs, with notes on the swings seen. The routine summary gives an average, with no figure for
    the spread.
  evidence:
  - https://github.com/sst/opencode-bench/blob/bec3f65e296f7759c514f8de4dd807a4d5e7737f/.github/workflows/run-benchmark.yml#L41-L44
  - https://github.com/sst/opencode-bench/blob/bec3f65e296f7759c514f8de4dd807a4d5e7737f/visualize_instability.py#L1-L9
  - https://github.com/sst/opencode-bench/blob/bec3f65e296f7759c514f8de4dd807a4d5e7737f/benchmark-observations.md?plain=1#L1-L10
  first_answers:
  - Y
  - N
  close_call: true
- item: asking.unsure
  answer: Y
  note: In release 1.19.5 the default agent has a tool, named question, for asking the user during a task. It is on by default
    in the terminal.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/packages/opencode/src/tool/question.ts
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: No figures on whether it asks at the right times were found in the documentation pages read or in the maker's benchmark
    repository.
  evidence: []
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: N
  note: The setting agent.build.steps in opencode.json sets a step limit. At that limit, the code of release 1.19.5 adds a
    message telling the model to stop, but still offers it the tools and does not end the task itself.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/packages/opencode/src/session/prompt.ts
  - https://opencode.ai/docs/agents
  first_answers:
  - N
  - N
  close_call: true
- item: control.deny
  answer: Y
  note: 'A rule in opencode.json such as {"permission": {"bash": {"rm *": "deny"}}} blocks matching commands without asking.'
  evidence:
  - https://opencode.ai/v1/docs/permissions.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.undo
  answer: Y
  note: The /undo command takes back the last request and the file changes that followed it. It relies on saved copies kept
    with Git, which are on by default.
  evidence:
  - https://opencode.ai/v1/docs/tui.md
  - https://opencode.ai/v1/docs/config.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: N
  note: The security policy says that the agent has no sandbox, and advises running the whole product in a container or virtual
    machine. No sandbox setting was found in release 1.19.5.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/SECURITY.md
  first_answers:
  - N
  - N
  close_call: false
- item: control.policy
  answer: Y
  note: The documentation says that an organisation can impose settings, including permission rules, that users cannot override.
    A user's public report says that an environment variable can still loosen them, and release 1.19.5 does apply that variable
    after them; this was not tested.
  evidence:
  - https://opencode.ai/v1/docs/config.md
  - https://github.com/anomalyco/opencode/issues/22292
  first_answers:
  - Y
  - Y
  close_call: true
- item: data.disclosed
  answer: N
  note: The enterprise page says that the maker stores no code and that work happens locally or at the chosen provider, but
    no page read names any usage data or says that none is sent. Only part of the documentation, and not the privacy policy,
    could be read.
  evidence:
  - https://opencode.ai/v1/docs/enterprise.md
  first_answers:
  - N
  - N
  close_call: true
- item: data.opt-in
  answer: Y
  note: No usage reporting to the maker was found in the code of release 1.19.5. The documentation says that work happens
    locally or goes straight to the model provider.
  evidence:
  - https://github.com/anomalyco/opencode
  - https://opencode.ai/v1/docs/enterprise.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.training
  answer: Y
  note: The page for Zen, the maker's model service, says that its providers do not train on users' data, and lists the exceptions,
    which are mainly free models.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/packages/web/src/content/docs/zen.mdx
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.local
  answer: Y
  note: The providers page gives worked settings for running the main model on the user's own machine, with LM Studio and
    llama.cpp among others.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/packages/web/src/content/docs/providers.mdx
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: Y
  note: The command opencode session delete, present in release 1.19.5, removes a stored session.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/packages/opencode/src/cli/cmd/session.ts
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The security policy directs reports to GitHub's private reporting form, with a security email address as a fallback.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/SECURITY.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: Releases on GitHub carry notes, sorted into improvements and fixes. The latest that could be read were for 1.18.22,
    from August 2026.
  evidence:
  - https://github.com/anomalyco/opencode/releases/tag/v1.18.22
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: No warning that files, web pages or tool results can redirect the agent was found in the security policy or the documentation,
    which could be read only in part. The policy says that there is no sandbox and suggests a container, but does not describe
    this risk.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/SECURITY.md
  first_answers:
  - N
  - N
  close_call: true
- item: accountability.instructions
  answer: Y
  note: The system prompts, which differ by model family, are plain text files in the public source.
  evidence:
  - https://github.com/anomalyco/opencode/blob/dev/packages/opencode/src/session/prompt/default.txt
  - https://github.com/anomalyco/opencode/blob/dev/packages/opencode/src/session/system.ts
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: N
  note: No code or standing instruction that marks commits made from the terminal as an agent's work was found in release
    1.19.5. The only co-author line found belongs to its separate GitHub integration.
  evidence:
  - https://github.com/anomalyco/opencode
  first_answers:
  - N
  - N
  close_call: false
