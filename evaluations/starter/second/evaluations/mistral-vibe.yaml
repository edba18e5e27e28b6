agent:
  slug: mistral-vibe
  name: Mistral Vibe
  maker: Mistral AI
  category: coding
  url: https://github.com/mistralai/mistral-vibe
  summary: Mistral AI's open-source command-line coding assistant, which reads and edits files and runs shell commands in
    a project.
  licence: Apache-2.0
product_version: 3.0.2
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/mistral-vibe.json
provenance: model-labelled
sources: mistralai/mistral-vibe at ac8f1a0 (2026-07-01) and its later security policy, the maker’s documentation at 222f4ba
  (2026-08-21), and the release’s README and code. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: In release 3.0.2 the saved session marks the latest request as completed, failed or interrupted. For scripted runs,
    the --output-dir option also saves a file with the run's outcome.
  evidence:
  - https://github.com/mistralai/mistral-vibe
  first_answers:
  - Y
  - Y
  close_call: false
- item: record.rates
  answer: N
  note: No count of past successes and failures was found in the command reference or in release 3.0.2. The /status command
    gives statistics for the current session.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/commands-shortcuts/page.mdx?plain=1#L33-L33
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/cli/commands.py#L103-L107
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: N
  note: A hook can run a command when the agent finishes, but the documentation and release 3.0.2 show that a failing command
    only raises a warning. To send the agent back to work, the user must write a hook that prints a structured reply.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/hooks/page.mdx?plain=1#L54-L61
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/hooks/page.mdx?plain=1#L104-L113
  first_answers:
  - N
  - N
  close_call: true
- item: proof.default-check
  answer: N
  note: No linter, diagnostics or separate judge that starts by itself was found in the documentation or in release 3.0.2.
    Hooks run only if the user sets them up.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/hooks/page.mdx?plain=1#L104-L113
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: Y
  note: Mistral's March 2026 Leanstral announcement gives scores, such as 21.9 at the first try, on FLTEval, a set of mathematical
    proof tasks that it later published, and says that unmodified Vibe ran them; they are presented as models' results, outside
    the product's manual. The maker's page was seen only as quoted elsewhere.
  evidence:
  - https://mistral.ai/news/leanstral
  first_answers:
  - Y
  - N
  close_call: true
- item: proof.rerunnable
  answer: N
  note: No harness that runs Vibe on a task set and scores it was found in the repository, the documentation or the graded
    release. Mistral's separate FLTEval repository could not be read; others describe it as scoring finished work without
    running an agent.
  evidence: []
  first_answers:
  - N
  - N
  close_call: true
- item: proof.repeated
  answer: N
  note: No measure of consistency was found in the repository, the documentation or the graded release. The Leanstral announcement,
    seen only as quoted elsewhere, reports the best of several attempts, which does not count.
  evidence:
  - https://mistral.ai/news/leanstral
  first_answers:
  - N
  - N
  close_call: false
- item: asking.unsure
  answer: Y
  note: It has a built-in tool, ask_user_question, for putting clarifying questions to the user while it works.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/README.md?plain=1#L159-L178
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: The README and the documentation on safety and approvals describe when Vibe asks, but give no figures on missed risks
    or needless questions.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/safety-approvals-permissions/page.mdx?plain=1#L10-L37
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: N
  note: The caps --max-turns, --max-price, --max-tokens and --time-limit are documented for scripted --prompt runs only. No
    cap for the interactive terminal was found in the options or settings of release 3.0.2.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/README.md?plain=1#L272-L278
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/cli/entrypoint.py#L56-L77
  first_answers:
  - N
  - N
  close_call: false
- item: control.deny
  answer: Y
  note: In config.toml, denylist = ["git push"] under [tools.bash] makes it refuse matching commands without asking. The maker's
    guide calls the key deny, but the source, including that of release 3.0.2, reads denylist.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/core/tools/builtins/bash.py#L262-L265
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/core/tools/builtins/bash.py#L376-L380
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/safety-approvals-permissions/page.mdx?plain=1#L99-L108
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.undo
  answer: Y
  note: The /rewind command (or Esc twice) goes back to an earlier message, and its choice "Edit & restore files to this point"
    puts edited files back.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/cli/commands.py#L154-L157
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/cli/textual_ui/widgets/rewind_app.py#L54-L59
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: N
  note: No sandbox setting for the interactive terminal was found in the documentation or release 3.0.2. The /teleport command
    hands the session to the separate web product, and the experimental --agent-socket option is for scripted runs with a
    sandbox server that the user supplies.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/teleport-cli-web/page.mdx?plain=1#L8-L16
  first_answers:
  - N
  - N
  close_call: true
- item: control.policy
  answer: Y
  note: Administrators can set a central configuration that outranks the user's files, environment and flags. It covers which
    tools and agents are enabled.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/admin-config/page.mdx?plain=1#L10-L37
  - https://docs.mistral.ai/vibe/code/cli/admin-config
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.disclosed
  answer: Y
  note: The configuration guide names broad kinds of data sent to Mistral (crashes, use of features and performance), and
    says that prompts, files and the model's replies are left out.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/configuration/page.mdx?plain=1#L155-L169
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.opt-in
  answer: N
  note: Usage and crash reporting is on by default, in the documentation and in release 3.0.2. The user must set enable_telemetry
    to false to stop it.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/configuration/page.mdx?plain=1#L155-L169
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/README.md?plain=1#L806-L808
  first_answers:
  - N
  - N
  close_call: false
- item: data.training
  answer: Y
  note: Mistral's documentation says that Vibe conversations on the free plan may train models unless the user opts out, and
    that those on paid plans do not by default. A notice in the product adds that requests to Mistral's API may be used to
    improve its models.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/admin/monitor-comply/privacy-data-controls/page.mdx?plain=1#L11-L33
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/core/data_retention.py#L3-L7
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.local
  answer: Y
  note: A guide shows how to serve an open Mistral model on the user's own hardware and point Vibe at it, with advice on the
    hardware needed.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/cli/offline-models/page.mdx?plain=1#L8-L90
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: Y
  note: In the /resume list, pressing D twice deletes a saved session.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/README.md?plain=1#L724-L724
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The repository's security policy, added in September 2026, gives a dedicated email address and a HackerOne form for
    private reports.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/main/SECURITY.md
  - https://github.com/mistralai/mistral-vibe/pull/1087
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: The README points to a changelog with dated notes version by version, and release 3.0.2 ships its own notes on what
    is new.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/CHANGELOG.md?plain=1#L1-L20
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/README.md?plain=1#L801-L803
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: Mistral explains this risk, and what to do about it, on a page written for the separate Vibe Code Web product. No
    such warning was found in the terminal product's README or guides, whose safety page covers trusting a project's configuration
    and approving actions.
  evidence:
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/vibe-code-web/security/page.mdx?plain=1#L9-L36
  - https://github.com/mistralai/platform-docs-public/blob/222f4ba9114f84ce9f2d718b9a12fbac1e527f4b/src/content/en/docs/vibe/code/safety-approvals-permissions/page.mdx?plain=1#L39-L58
  first_answers:
  - N
  - N
  close_call: true
- item: accountability.instructions
  answer: Y
  note: The system prompt is in the public source, and release 3.0.2 ships its prompts as readable text.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/core/prompts/cli.md?plain=1#L1-L136
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: Y
  note: By default, a standing instruction tells the model to credit Mistral Vibe in each commit message and to add it as
    co-author. Release 3.0.2 keeps this default.
  evidence:
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/core/system_prompt.py#L189-L199
  - https://github.com/mistralai/mistral-vibe/blob/ac8f1a09fdfbadb6d4508a555ba6607fd05eb0dc/vibe/core/config/vibe_schema.py#L278-L278
  first_answers:
  - Y
  - Y
  close_call: false
