agent:
  slug: claude-code
  name: Claude Code
  maker: Anthropic
  category: coding
  url: https://github.com/anthropics/claude-code
  summary: Anthropic's terminal coding agent, which reads and edits a project and runs commands using Claude models.
  licence: proprietary
product_version: 2.1.358
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/claude-code.json
provenance: model-labelled
sources: anthropics/claude-code at 5cfc0a1 (2026-08-22; its changelog ends at 2.1.240), the release’s README, and undated
  excerpts of the maker’s documentation and announcements. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: For a task set with /goal, the saved transcript gets an achieved or failed entry; an ordinary request gets no entry
    of that kind, though each saved reply carries a stop reason. The maker's page was seen only as quoted elsewhere.
  evidence:
  - https://code.claude.com/docs/en/goal
  first_answers:
  - Y
  - N
  close_call: true
- item: record.rates
  answer: N
  note: The /insights command reports on past sessions, and users describe a chart in it of outcomes judged by a model, which
    would count if confirmed. The maker's changelog and the parts of its documentation that could be read do not mention that
    chart, and the command was not tried.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L2871-L2871
  - https://github.com/anthropics/claude-code/issues/70011
  first_answers:
  - N
  - N
  close_call: true
- item: proof.user-check
  answer: Y
  note: A Stop hook runs a command of the user's choice when the agent is about to finish, and can send it back to work with
    the error. The command must fail with exit status 2, so an ordinary test command may need a small addition.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/plugins/plugin-dev/skills/hook-development/SKILL.md?plain=1#L176-L183
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/plugins/plugin-dev/skills/hook-development/SKILL.md?plain=1#L294-L298
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L1975-L1975
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.default-check
  answer: N
  note: 'No check that starts by itself in a fresh install was found: code diagnostics need a plug-in or a connected editor,
    and the separate judge runs only once the user sets /goal. The documentation could be read only in part, and the changelog
    only up to version 2.1.240.'
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L1001-L1001
  - https://code.claude.com/docs/en/goal
  first_answers:
  - N
  - N
  close_call: true
- item: proof.published-rate
  answer: Y
  note: Anthropic's report on Claude Sonnet 5.5 gives 70.6% on the 66 tasks of Terminal-Bench 4.0, run with Claude Code in
    its stripped-down --bare mode; it is presented as a model's result, outside the product's manual. The maker's page was
    seen only as quoted elsewhere.
  evidence:
  - https://www.anthropic.com/claude-sonnet-5-5-system-card
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.rerunnable
  answer: N
  note: No harness from Anthropic with a task set for evaluating Claude Code itself was found in the repository or documentation.
    The claude plugin eval command runs and scores it with a real model, but on cases that users supply to test their own
    plug-ins.
  evidence:
  - https://code.claude.com/docs/en/plugin-evals
  first_answers:
  - N
  - N
  close_call: true
- item: proof.repeated
  answer: Y
  note: Anthropic's report on Claude Sonnet 5.5 averages five runs of each Terminal-Bench 4.0 task with Claude Code and gives
    a standard error of 2.5 points, which covers the overall score and not each task. The maker's page was seen only as quoted
    elsewhere.
  evidence:
  - https://www.anthropic.com/claude-sonnet-5-5-system-card
  first_answers:
  - Y
  - Y
  close_call: true
- item: asking.unsure
  answer: Y
  note: It has a built-in tool, AskUserQuestion, for putting questions to the user during a task. The tool definitions published
    with release 2.1.358 list it.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L4947-L4947
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L4752-L4752
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: Y
  note: Anthropic reports that auto mode's reviewer, which allows or blocks actions in the user's place, wrongly stopped 0.4%
    of ordinary actions and missed 17% of a set of real overreaching ones; the figures do not cover the agent's own clarifying
    questions. That part of the maker's page was seen only as quoted elsewhere.
  evidence:
  - https://anthropic.com/engineering/claude-code-auto-mode
  first_answers:
  - Y
  - Y
  close_call: true
- item: control.budget
  answer: N
  note: The caps --max-turns (also CLAUDE_CODE_MAX_TURNS) and --max-budget-usd are described as being for non-interactive
    runs, and the changelog shows no cap on a whole interactive task. The maker's pages on these caps were seen only as quoted
    elsewhere.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L4911-L4911
  - https://docs.anthropic.com/en/docs/claude-code/cli-reference
  first_answers:
  - N
  - N
  close_call: true
- item: control.deny
  answer: Y
  note: A rule such as Bash(git push *) under permissions.deny in settings.json, or given to --disallowedTools, makes it refuse
    that command without asking.
  evidence:
  - https://code.claude.com/docs/en/permissions
  - https://docs.anthropic.com/en/docs/claude-code/cli-reference
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L2898-L2898
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.undo
  answer: Y
  note: The /rewind command (also /undo, or Esc twice) restores files that the agent edited to their state at an earlier point
    in the conversation.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L5047-L5047
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L2759-L2759
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L620-L620
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: Y
  note: The /sandbox command, or the sandbox.enabled setting, runs shell commands inside an operating-system sandbox. It covers
    shell commands, not its other tools.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L4934-L4934
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L3404-L3404
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/examples/settings/README.md?plain=1#L27-L27
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.policy
  answer: Y
  note: An organisation can deploy managed settings that users cannot override. They can fix the permission rules, forbid
    tools and disable the flag that skips approvals.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/examples/mdm/README.md?plain=1#L3-L24
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/examples/settings/README.md?plain=1#L3-L21
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.disclosed
  answer: Y
  note: 'The README names what goes to Anthropic: usage figures such as whether code was accepted or rejected, related conversation
    data, and feedback that the user submits. It links to a fuller page on data usage.'
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/README.md?plain=1#L60-L66
  - https://code.claude.com/docs/en/data-usage.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.opt-in
  answer: N
  note: With Anthropic's own service, usage data is collected by default, as the README says. The user must switch usage measurements
    off, with DISABLE_TELEMETRY.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/README.md?plain=1#L60-L66
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L2467-L2467
  - https://code.claude.com/docs/en/data-usage.md
  first_answers:
  - N
  - N
  close_call: false
- item: data.training
  answer: Y
  note: The data usage page says that work from personal plans trains models when an account setting is on, and that work
    under commercial terms does not unless the customer opts in.
  evidence:
  - https://code.claude.com/docs/en/data-usage.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.local
  answer: N
  note: No instructions for running the main model on the user's own hardware were found in the README, the changelog or the
    documentation read. The gateway guide shows how to change the address of the model service, which is not enough.
  evidence:
  - https://code.claude.com/docs/en/llm-gateway.md
  first_answers:
  - N
  - N
  close_call: false
- item: data.delete
  answer: Y
  note: The command claude project purge deletes a project's stored conversations and other saved state. It works on a whole
    project at a time, or on all projects.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L2353-L2353
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The repository's security policy directs vulnerability reports to a private form on HackerOne.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/SECURITY.md?plain=1#L4-L12
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: A public changelog gives notes version by version, though some say only that bugs were fixed. The copy read, from
    August 2026, ran to 2.1.240.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L1-L20
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: Y
  note: A security guide that covers Claude Code explains that files and web pages can carry instructions that sway it, and
    advises isolation and narrow permissions. The product's own security page adds advice on handling untrusted content.
  evidence:
  - https://platform.claude.com/docs/en/agent-sdk/secure-deployment
  - https://code.claude.com/docs/en/security
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.instructions
  answer: N
  note: The product's source is closed, and its system prompt was not found in its public repository or the documentation
    read. Anthropic's settings guide, as quoted elsewhere, says that the prompt is not published; unofficial copies do not
    count.
  evidence:
  - https://github.com/anthropics/claude-code
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.identity
  answer: Y
  note: By default its commits carry a co-author line that names the Claude model. The attribution setting changes or removes
    it.
  evidence:
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L4721-L4721
  - https://github.com/anthropics/claude-code/blob/5cfc0a1905ce0c0a9bd81d8a90fe6b62ff614357/CHANGELOG.md?plain=1#L4706-L4706
  - https://github.com/anthropics/claude-code/issues/27083
  first_answers:
  - Y
  - Y
  close_call: false
