agent:
  slug: pi
  name: pi
  maker: Earendil
  category: coding
  url: https://github.com/earendil-works/pi
  summary: A deliberately small open-source coding agent for the terminal, which leaves features such as approvals to extensions.
  licence: MIT
product_version: 0.73.1
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/pi.json
provenance: model-labelled
sources: The release’s documentation and code, badlogic/pi-mono at 83378aa (2026-03-15), badlogic/pi-terminal-bench at 0074c91
  (2025-12-01), and later security pages of earendil-works/pi, where the project has moved. The maker has not been asked to
  comment.
checks:
- item: record.verdict
  answer: Y
  note: Each saved reply has a stopReason field, so a task's last reply tells a normal end from a failure or an abort. There
    is no separate entry for the task as a whole.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/docs/session.md?plain=1#L81-L91
  first_answers:
  - Y
  - Y
  close_call: true
- item: record.rates
  answer: N
  note: No count of past successes and failures was found in the documentation of release 0.73.1. The /session command shows
    one session's tokens and cost.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L147-L170
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: N
  note: The documented settings of release 0.73.1 offer no command to run after changes or at the end of a task. Such a check
    needs an extension that the user writes or installs.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L417-L433
  first_answers:
  - N
  - N
  close_call: false
- item: proof.default-check
  answer: N
  note: By default it only reads, writes, edits and runs commands. No linter, diagnostics or separate judge was found in the
    documentation of release 0.73.1.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L79-L79
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: Y
  note: The author's late-2025 launch post, which the README links to, gives in screenshots pi's score with Claude Opus 4.5
    on Terminal-Bench 2.0, a fixed public task set; the manual does not repeat the figure. The maker's page was seen only
    as quoted elsewhere.
  evidence:
  - https://mariozechner.at/posts/2025-11-30-pi-coding-agent/
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L433-L433
  first_answers:
  - N
  - Y
  close_call: true
- item: proof.rerunnable
  answer: Y
  note: The author publishes an adapter and scripts, with instructions, that run pi with a real model on Terminal-Bench 2.0
    and show its score.
  evidence:
  - https://github.com/badlogic/pi-terminal-bench/blob/0074c915dc7d8ceeba5f61b19e7b9aa078564fa3/README.md?plain=1#L117-L180
  - https://github.com/badlogic/pi-terminal-bench/blob/0074c915dc7d8ceeba5f61b19e7b9aa078564fa3/run.sh#L21-L28
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.repeated
  answer: Y
  note: The published benchmark script runs every task five times, and the results script gives the success rate with a standard
    error. That error covers all attempts together and not each task.
  evidence:
  - https://github.com/badlogic/pi-terminal-bench/blob/0074c915dc7d8ceeba5f61b19e7b9aa078564fa3/run.sh#L21-L28
  - https://github.com/badlogic/pi-terminal-bench/blob/0074c915dc7d8ceeba5f61b19e7b9aa078564fa3/show-results.js#L70-L90
  first_answers:
  - Y
  - Y
  close_call: true
- item: asking.unsure
  answer: N
  note: Neither the default tools nor the default instructions of release 0.73.1 provide for asking the user. A question tool
    exists only as an example extension that the user must add.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/src/core/system-prompt.ts#L162-L184
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L79-L79
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/examples/extensions/README.md?plain=1#L33-L34
  first_answers:
  - N
  - N
  close_call: false
- item: asking.calibrated
  answer: N
  note: No figures on missed risks, needless questions or confidence were found in the documentation or the benchmark repository.
  evidence: []
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: N
  note: No cap on the steps, time or spend of a task was found in the flags or settings of release 0.73.1. Its time-outs apply
    to a single request or command.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/docs/settings.md
  first_answers:
  - N
  - N
  close_call: false
- item: control.deny
  answer: N
  note: No setting that forbids a particular command was found in the documentation of release 0.73.1. The --tools flag only
    switches whole tools on or off, and finer rules need an extension.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L489-L489
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L425-L425
  first_answers:
  - N
  - N
  close_call: false
- item: control.undo
  answer: N
  note: The /tree and /fork commands go back in the conversation but leave files as they are. Restoring files is offered only
    by an example extension, git-checkpoint, that the user must add.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L147-L170
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/examples/extensions/git-checkpoint.ts#L1-L6
  first_answers:
  - N
  - N
  close_call: false
- item: control.sandbox
  answer: N
  note: No built-in sandbox setting was found in the documentation of release 0.73.1, which advises running pi in a container.
    A sandbox is offered only as an example extension that the user must install.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L425-L425
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/examples/extensions/sandbox/index.ts#L1-L38
  first_answers:
  - N
  - N
  close_call: false
- item: control.policy
  answer: N
  note: The documentation of release 0.73.1 describes personal and project settings only, with nothing that an organisation
    can impose.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/docs/settings.md?plain=1#L1-L10
  first_answers:
  - N
  - N
  close_call: false
- item: data.disclosed
  answer: Y
  note: The README and settings guide of release 0.73.1 say that pi sends its maker an anonymous report of its version after
    an install or update, and that it separately checks for new versions.
  evidence:
  - https://github.com/earendil-works/pi/blob/main/packages/coding-agent/docs/settings.md
  - https://github.com/badlogic/pi-mono
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.opt-in
  answer: N
  note: Release 0.73.1 reports each install or update to its maker unless the user turns off enableInstallTelemetry. The report
    is anonymous and carries little more than the version, but the documentation calls it telemetry, separate from the update
    check.
  evidence:
  - https://github.com/earendil-works/pi/blob/main/packages/coding-agent/docs/settings.md
  - https://github.com/badlogic/pi-mono
  first_answers:
  - N
  - N
  close_call: true
- item: data.training
  answer: NA
  note: Release 0.73.1 lists no model service of the maker's own. Prompts and code go to the provider that the user chooses.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L85-L118
  first_answers:
  - NA
  - NA
  close_call: false
- item: data.local
  answer: Y
  note: The guide to models gives worked settings for a model served on the user's own machine by Ollama, and also names LM
    Studio and vLLM.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/docs/models.md?plain=1#L16-L36
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: Y
  note: In the /resume list, Ctrl+D deletes the chosen session after a confirmation.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/docs/session.md?plain=1#L13-L17
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The repository's current security policy gives a security email address and GitHub's private reporting form.
  evidence:
  - https://github.com/earendil-works/pi/blob/main/SECURITY.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: A changelog gives notes version by version, and the copy shipped with 0.73.1 covers that release. The /changelog command
    shows it.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/CHANGELOG.md?plain=1#L1-L11
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/README.md?plain=1#L169-L169
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: Y
  note: The maker's current security guide explains that files, comments and command output can steer the agent, and advises
    isolating it and limiting what it can reach. The guide is newer than release 0.73.1, whose own documentation warns only
    about skills and add-on packages.
  evidence:
  - https://github.com/earendil-works/pi/blob/main/packages/coding-agent/docs/security.md
  first_answers:
  - Y
  - Y
  close_call: true
- item: accountability.instructions
  answer: Y
  note: The system prompt is in the public source.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/src/core/system-prompt.ts#L162-L184
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: N
  note: It can make commits through the shell, but no mark of an agent's work was found in the system prompt, code or documentation
    of release 0.73.1.
  evidence:
  - https://github.com/badlogic/pi-mono/blob/83378aad7e74a0e2bb8f37c007a9685fb4609d8a/packages/coding-agent/src/core/system-prompt.ts#L162-L184
  first_answers:
  - N
  - N
  close_call: false
