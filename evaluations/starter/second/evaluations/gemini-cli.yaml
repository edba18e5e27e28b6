agent:
  slug: gemini-cli
  name: Gemini CLI
  maker: Google
  category: coding
  url: https://github.com/google-gemini/gemini-cli
  summary: Google's open-source terminal agent that uses Gemini models to read and edit code, run shell commands and fetch
    web content.
  licence: Apache-2.0
product_version: 0.72.0
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/gemini-cli.json
provenance: model-labelled
sources: google-gemini/gemini-cli at 5411f11 (2026-08-21), and the release’s documentation and code. The maker has not been
  asked to comment.
checks:
- item: record.verdict
  answer: N
  note: The saved session keeps error messages and a status for each tool call, but no field marks a task as finished, and
    the optional telemetry log gives an ending reason only for sub-agents. Scripted runs can print a success-or-error result,
    which the product does not save.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src/services/chatRecordingTypes.ts#L54-L104
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/cli/telemetry.md?plain=1#L803-L816
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src/output/types.ts#L101-L109
  first_answers:
  - N
  - N
  close_call: true
- item: record.rates
  answer: N
  note: The command reference lists nothing that counts past successes and failures. The /stats command covers tool calls
    and token use.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/reference/commands.md?plain=1#L438-L450
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: Y
  note: An AfterAgent hook runs a command of the user's choice when the agent is about to finish, and can send it back to
    work with the error. Exit status 2 does this while status 1 only warns, so an ordinary test command may need a small addition.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/hooks/reference.md?plain=1#L163-L181
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src/hooks/hookRunner.ts#L537-L560
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.default-check
  answer: N
  note: No linter, diagnostics or separate judge that starts by itself was found in the documentation or in release 0.72.0.
    Checks run only if the model orders them or the user sets up a hook.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/hooks/index.md?plain=1#L36-L50
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: N
  note: No success rate for this product was found in the README, documentation or release notes, and Google's model scores
    were not found to name it as the agent used. The evaluation guide states no result, but links to nightly test reports,
    which could not be read.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/evals/README.md?plain=1#L198-L213
  first_answers:
  - N
  - N
  close_call: true
- item: proof.rerunnable
  answer: Y
  note: The repository holds evaluations that run the agent with a real model on set tasks and score its behaviour, with the
    commands for running them.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/evals/README.md?plain=1#L139-L174
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.repeated
  answer: Y
  note: The nightly evaluation runs every case three times for each model and reports a pass rate for each case.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/evals/README.md?plain=1#L167-L174
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/evals/README.md?plain=1#L265-L272
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.unsure
  answer: Y
  note: A built-in ask_user tool, available by default, lets the agent put questions to the user when it needs a choice or
    a clarification.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/tools/ask-user.md?plain=1#L1-L12
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src/config/config.ts#L4033-L4034
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: The repository has tests of when the agent should ask a question, but no figures on missed risks or needless questions
    were found in the documentation or the evaluation guide.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/evals/ask_user.eval.ts#L33-L60
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: Y
  note: The setting model.maxSessionTurns in settings.json caps the turns in a session. At the cap, the interactive terminal
    shows a message and stops calling the model.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/cli/session-management.md?plain=1#L188-L208
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src/core/client.ts#L626-L629
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.deny
  answer: Y
  note: A [[rule]] in a .toml file under ~/.gemini/policies/, with toolName = "run_shell_command", a commandPrefix, decision
    = "deny" and a priority, blocks that command without asking.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/reference/policy-engine.md?plain=1#L26-L37
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.undo
  answer: Y
  note: The /rewind command (or Esc twice) offers "Revert code changes", which restores files changed by the agent's editing
    tools. It does not cover changes made by shell commands.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/cli/rewind.md?plain=1#L1-L49
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: Y
  note: The --sandbox flag or the tools.sandbox setting runs its actions in a container or an operating-system sandbox.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/cli/sandbox.md?plain=1#L20-L79
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.policy
  answer: Y
  note: Administrators can install tool rules that outrank the user's own. Central controls, which users cannot override,
    can also forbid the approve-everything mode and restrict add-on tools.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/reference/policy-engine.md?plain=1#L233-L261
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/admin/enterprise-controls.md?plain=1#L1-L48
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.disclosed
  answer: Y
  note: The documentation lists the usage statistics sent to Google, such as tool names, models, timings and settings, and
    what is left out.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/reference/configuration.md?plain=1#L3053-L3077
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.opt-in
  answer: N
  note: Usage statistics are on by default, in the documentation and in release 0.72.0. The user must switch them off with
    privacy.usageStatisticsEnabled.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/reference/configuration.md?plain=1#L502-L505
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/resources/tos-privacy.md?plain=1#L100-L104
  first_answers:
  - N
  - N
  close_call: false
- item: data.training
  answer: Y
  note: The FAQ says that data from paid plans is not used to improve Google's models, and that users of the free plan can
    opt out of such use. Another page links the terms for each way of signing in.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/resources/faq.md?plain=1#L174-L181
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/resources/tos-privacy.md?plain=1#L44-L49
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.local
  answer: N
  note: The documentation shows a local model only for the side job of choosing which hosted model gets a request. No instructions
    for running the main model locally were found.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/core/gemma-setup.md?plain=1#L1-L16
  first_answers:
  - N
  - N
  close_call: false
- item: data.delete
  answer: Y
  note: The --delete-session flag, or a key in the session list, removes a stored session.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/cli/session-management.md?plain=1#L129-L144
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The security policy directs reports to Google's private form for vulnerabilities.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/SECURITY.md?plain=1#L1-L6
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: The documentation carries release notes and points to GitHub Releases for the full list of changes.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/changelogs/index.md?plain=1#L1-L21
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: One line in the guide to hooks says that a file or web page could trick the model into setting off a hook, but the
    advice that follows is about vetting hooks and hiding keys from them. No advice on hostile content itself was found in
    the documentation, including that of release 0.72.0.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/docs/hooks/best-practices.md?plain=1#L430-L459
  first_answers:
  - N
  - N
  close_call: true
- item: accountability.instructions
  answer: Y
  note: The system prompt is in the public source.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src/prompts/snippets.ts#L136-L190
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: N
  note: Its standing instructions on commits ask for no mark of an agent's work, and no code that adds one was found in the
    source or in release 0.72.0.
  evidence:
  - https://github.com/google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src/prompts/snippets.ts#L501-L522
  first_answers:
  - N
  - N
  close_call: false
