agent:
  slug: cline-cli
  name: Cline CLI
  maker: Cline
  category: coding
  url: https://github.com/cline/cline
  summary: An open-source coding agent for the terminal, built on the same engine as the Cline editor extensions.
  licence: Apache-2.0
product_version: 3.0.76
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/cline-cli.json
provenance: model-labelled
sources: cline/cline at 21cb8d2 (2026-08-22), the release’s README and code, and undated excerpts of the maker’s documentation
  and blog. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: Each saved session has a status, which the product sets to completed, failed or cancelled. It is set when the session
    ends and reflects the last task only.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/shared/src/session/records.ts#L1-L10
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/core/src/runtime/host/local-runtime-host.ts#L1744-L1761
  first_answers:
  - Y
  - Y
  close_call: false
- item: record.rates
  answer: N
  note: The command 'cline schedule stats' gives a success rate, but only for the runs of one scheduled job. No such count
    for tasks done in the interactive terminal was found in the documentation or the source.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/src/commands/schedule/handlers.ts#L327-L346
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/src/wizards/schedule/index.ts#L342-L355
  first_answers:
  - N
  - N
  close_call: true
- item: proof.user-check
  answer: N
  note: Hooks can run after a tool, but they are scripts or plug-ins that the user must write, and they reach the agent only
    through a structured reply. No setting that simply takes a test command was found in the documentation or the source.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/examples/hooks/README.md?plain=1#L9-L30
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/core/src/hooks/hook-file-hooks.ts#L386-L425
  first_answers:
  - N
  - N
  close_call: false
- item: proof.default-check
  answer: N
  note: The project's README says that Cline watches linter and compiler errors, but no such automatic check was found in
    the source of the CLI or its engine. There, the model is only told to verify its own work.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/README.md?plain=1#L140-L140
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/shared/src/prompt/system.ts#L24-L24
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: Y
  note: A May 2026 blog post by the maker, not the manual, gives 74.2% for an earlier version of Cline CLI with one model
    on Terminal-Bench 2.0, a fixed public task set. That part of the maker's page was seen only as quoted elsewhere.
  evidence:
  - https://cline.bot/blog/introducing-cline-sdk-the-upgraded-agent-runtime
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.rerunnable
  answer: Y
  note: The repository holds a harness, with instructions, that runs the installed CLI with a real model on a small set of
    tasks and scores them. Its automatic runs are paused, but the maker says that it still works by hand.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/evals/README.md?plain=1#L47-L68
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/evals/README.md?plain=1#L5-L5
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/evals/smoke-tests/README.md?plain=1#L13-L27
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.repeated
  answer: Y
  note: The harness runs each task three times by default, and reports whether all of the tries passed and how mixed the results
    were.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/evals/README.md?plain=1#L90-L103
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/evals/smoke-tests/README.md?plain=1#L19-L20
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.unsure
  answer: Y
  note: A tool for putting a question to the user, ask_question, is on by default, and the standing instructions tell the
    model to seek clarification instead of guessing.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/core/src/extensions/tools/definitions.ts#L798-L808
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/core/src/extensions/tools/presets.ts#L25-L33
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/shared/src/prompt/system.ts#L5-L5
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: No figures on whether it asks at the right times were found in the documentation, the evaluation folder or the release's
    README.
  evidence: []
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: N
  note: The flag --timeout SECONDS limits a one-shot run, but no code that applies it in the interactive terminal was found
    in the source or release 3.0.76. The flag --retries caps only consecutive mistakes.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/cli/cli-reference.mdx?plain=1#L75-L75
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/src/runtime/run-agent.ts#L314-L320
  first_answers:
  - N
  - N
  close_call: true
- item: control.deny
  answer: N
  note: 'The documentation describes a deny list, set as CLINE_COMMAND_PERMISSIONS=''{"deny": ["rm *"]}''. No code that reads
    that variable was found in the source of the CLI and its engine or in release 3.0.76, and no other such list was found.'
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/cli/cli-reference.mdx?plain=1#L250-L262
  first_answers:
  - N
  - N
  close_call: true
- item: control.undo
  answer: Y
  note: The /undo command restores the project's files to an earlier checkpoint. Checkpoints rely on Git and are on by default.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/README.md?plain=1#L114-L114
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/src/runtime/defaults.ts#L11-L18
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/src/tui/commands/slash-command-registry.ts#L95-L98
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: Y
  note: The README of release 3.0.76 describes an experimental switch, CLINE_CLOUD_SESSIONS=1 and then Ctrl+O, that runs the
    terminal's tasks in a remote sandbox on the maker's cloud. What it calls sandbox mode on the user's own machine only keeps
    its stored data apart.
  evidence:
  - https://github.com/cline/cline/blob/main/apps/cli/README.md
  first_answers:
  - Y
  - Y
  close_call: true
- item: control.policy
  answer: N
  note: The enterprise documentation lets an administrator forbid the approve-everything mode, but does not say that this
    covers the CLI. The CLI's source and release 3.0.76 accept the setting as valid, but no code that acts on it was found.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/enterprise-solutions/configuration/infrastructure-configuration/control-other-cline-features/yolo-mode.mdx?plain=1#L21-L39
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/shared/src/remote-config/schema.ts#L201-L201
  first_answers:
  - N
  - N
  close_call: true
- item: data.disclosed
  answer: Y
  note: The telemetry page lists what is collected, such as features used, task events and errors, and what is left out. It
    covers Cline as a whole, not the CLI alone.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/enterprise-solutions/monitoring/telemetry.mdx?plain=1#L9-L70
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.opt-in
  answer: N
  note: Usage reporting is on until the user turns it off, both in the source and in release 3.0.76.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/core/src/services/global-settings.ts#L63-L63
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/enterprise-solutions/monitoring/telemetry.mdx?plain=1#L22-L32
  first_answers:
  - N
  - N
  close_call: false
- item: data.training
  answer: Y
  note: The documentation says that use of the maker's free models may serve to improve models, and its enterprise page says
    that code and prompts are not used for training. No statement on paid individual use was found, and the terms of service
    could not be read.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/getting-started/free-models.mdx?plain=1#L65-L67
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/enterprise-solutions/overview.mdx?plain=1#L19-L36
  first_answers:
  - Y
  - Y
  close_call: true
- item: data.local
  answer: Y
  note: A guide gives steps for running the main model on the user's own machine with Ollama or LM Studio. It is written for
    Cline as a whole, and the CLI's changelog shows that the CLI supports Ollama too.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/running-models-locally/overview.mdx?plain=1#L7-L83
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/CHANGELOG.md?plain=1#L429-L429
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: Y
  note: The command cline history delete removes a stored session, named by its identifier.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/src/commands/history-command.ts#L64-L76
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The security policy directs reports to a disclosure programme on Bugcrowd, with a security email address as a fallback.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/SECURITY.md?plain=1#L7-L23
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: The CLI has its own changelog, with notes version by version. The copy read, from August 2026, ran to 3.0.56.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/apps/cli/CHANGELOG.md?plain=1#L1-L18
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: No warning that files, web pages or tool results can redirect the agent was found in the documentation, the READMEs
    or the security policy. The nearest advice is to take rules, hooks and plug-ins only from trusted sources.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/docs/getting-started/config.mdx?plain=1#L162-L162
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.instructions
  answer: Y
  note: The system prompt is in the public source.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/shared/src/prompt/system.ts#L1-L68
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: N
  note: No code or standing instruction that marks commits as an agent's work was found in the system prompt, the source of
    the CLI and its engine, or release 3.0.76.
  evidence:
  - https://github.com/cline/cline/blob/21cb8d2525bcedf1f4b6890b27a74a14fe7451e4/sdk/packages/shared/src/prompt/system.ts#L1-L36
  first_answers:
  - N
  - N
  close_call: false
