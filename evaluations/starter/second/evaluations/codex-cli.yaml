agent:
  slug: codex-cli
  name: Codex CLI
  maker: OpenAI
  category: coding
  url: https://github.com/openai/codex
  summary: OpenAI's open-source terminal coding agent, which edits a project and runs commands inside an operating-system
    sandbox.
  licence: Apache-2.0
product_version: 0.177.3
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/codex-cli.json
provenance: model-labelled
sources: The release’s README and built-in text, single files of openai/codex, openai/frontier-evals at 51052ce (2026-04-21),
  and undated excerpts of the maker’s documentation and announcements. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: 'The saved history gives each request a status, set by the program: completed, interrupted or failed, together with
    any error.'
  evidence:
  - https://github.com/openai/codex/blob/58a34cdec07973026e933ce8ee6d436df11d22b9/codex-rs/thread-store/src/local/thread_history.rs
  first_answers:
  - Y
  - Y
  close_call: false
- item: record.rates
  answer: N
  note: No count of past successes and failures was found among the documented commands or in release 0.177.3. The status
    and usage views report settings, tokens and account use.
  evidence:
  - https://developers.openai.com/codex/cli/slash-commands
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: Y
  note: A Stop hook runs a command of the user's choice when the agent is about to finish, and can send it back to work with
    the error. The command must fail with exit status 2 and an error message, so an ordinary test command may need a small
    addition.
  evidence:
  - https://developers.openai.com/codex/hooks
  - https://github.com/openai/codex/blob/58a34cdec07973026e933ce8ee6d436df11d22b9/codex-rs/hooks/src/events/stop.rs
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.default-check
  answer: N
  note: No check of the result that starts by itself was found in the documentation read or in release 0.177.3. The /review
    command runs only on request, and automatic review judges requests for permission, not finished work.
  evidence:
  - https://developers.openai.com/codex/cli/slash-commands
  - https://alignment.openai.com/auto-review/
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: Y
  note: OpenAI's November 2025 announcement of GPT-5.1-Codex-Max gives 58.1% on the 89 tasks of Terminal-Bench 2.0, run with
    Codex CLI; it is presented as a model's result, outside the product's manual. The maker's page was seen only as quoted
    elsewhere.
  evidence:
  - https://openai.com/index/gpt-5-1-codex-max/
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.rerunnable
  answer: Y
  note: OpenAI publishes EVMbench, with instructions, which runs Codex CLI with a real model on smart-contract security tasks
    and scores the results. It is a specialised research benchmark for several agents, kept apart from the product and now
    maintained by a partner.
  evidence:
  - https://github.com/openai/frontier-evals/blob/51052cede8cc608f95bb00346635e03759013e5a/project/evmbench/README.md?plain=1#L93-L121
  - https://github.com/openai/frontier-evals/blob/51052cede8cc608f95bb00346635e03759013e5a/project/evmbench/evmbench/agents/codex/start.sh#L18-L24
  first_answers:
  - N
  - N
  close_call: true
- item: proof.repeated
  answer: Y
  note: OpenAI's EVMbench harness, which runs Codex CLI, can repeat each task, and its statistics script reports the spread
    between runs and a confidence interval. Repeating is optional, and this is a specialised research benchmark kept apart
    from the product.
  evidence:
  - https://github.com/openai/frontier-evals/blob/51052cede8cc608f95bb00346635e03759013e5a/project/evmbench/evmbench/nano/eval.py#L152-L176
  - https://github.com/openai/frontier-evals/blob/51052cede8cc608f95bb00346635e03759013e5a/project/evmbench/scripts/stats.py#L897-L929
  - https://github.com/openai/frontier-evals/blob/51052cede8cc608f95bb00346635e03759013e5a/project/evmbench/README.md?plain=1#L101-L121
  first_answers:
  - N
  - N
  close_call: true
- item: asking.unsure
  answer: Y
  note: Release 0.177.3 gives its newest models a tool for asking the user questions. Its general instructions favour sensible
    assumptions, but tell the model to ask when it cannot safely go on without an answer.
  evidence:
  - https://github.com/openai/codex/blob/58a34cdec07973026e933ce8ee6d436df11d22b9/codex-rs/core/src/tools/handlers/request_user_input_async.rs
  - https://github.com/openai/codex/blob/main/codex-rs/collaboration-mode-templates/templates/default.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: Y
  note: OpenAI reports that Auto-review, which allows or blocks actions in the user's place, approves about 99% of those it
    reviews and caught about 90% of overreaching ones in tests; the figures do not cover the agent's own clarifying questions.
    The second figure on the maker's page was seen only as quoted elsewhere.
  evidence:
  - https://alignment.openai.com/auto-review/
  first_answers:
  - Y
  - Y
  close_call: true
- item: control.budget
  answer: Y
  note: In config.toml, [features.rollout_budget] with enabled = true, limit_tokens = N and reminder_at_remaining_tokens =
    [] caps a session's tokens, and the task ends once they are spent. The feature has been labelled as under development.
  evidence:
  - https://github.com/openai/codex/pull/28746
  - https://github.com/openai/codex/pull/28707
  - https://github.com/openai/codex/blob/58a34cdec07973026e933ce8ee6d436df11d22b9/codex-rs/core/src/session/rollout_budget.rs
  first_answers:
  - Y
  - Y
  close_call: true
- item: control.deny
  answer: Y
  note: A rule such as prefix_rule(pattern = ["git", "push"], decision = "forbidden") in ~/.codex/rules/default.rules makes
    it refuse that command. Rules are labelled experimental.
  evidence:
  - https://developers.openai.com/codex/rules
  - https://github.com/openai/codex/blob/main/codex-rs/execpolicy/README.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.undo
  answer: N
  note: The maker removed an experimental /undo command, and no command that restores files was found among those of release
    0.177.3.
  evidence:
  - https://github.com/openai/codex/pull/8424
  - https://github.com/openai/codex/issues/8819
  first_answers:
  - N
  - N
  close_call: false
- item: control.sandbox
  answer: Y
  note: By default, commands run in an operating-system sandbox that limits writing and network access. The sandbox_mode setting
    chooses how strict it is.
  evidence:
  - https://developers.openai.com/codex/concepts/sandboxing.md
  - https://developers.openai.com/codex/agent-approvals-security
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.policy
  answer: Y
  note: Administrators can impose requirements on approvals, the sandbox and add-on tool servers, which the user's own settings
    and flags cannot override.
  evidence:
  - https://developers.openai.com/codex/enterprise/managed-configuration
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.disclosed
  answer: Y
  note: The advanced configuration page says that anonymous figures on the product's health and on the features and settings
    in use go to OpenAI, and lists the measurements. The maker's page was seen only as quoted elsewhere.
  evidence:
  - https://developers.openai.com/codex/config-advanced
  first_answers:
  - Y
  - Y
  close_call: true
- item: data.opt-in
  answer: N
  note: The source shows that usage reporting is on by default. The user must switch it off with the analytics.enabled setting.
  evidence:
  - https://github.com/openai/codex/blob/58a34cdec07973026e933ce8ee6d436df11d22b9/codex-rs/config/src/config_toml.rs
  - https://developers.openai.com/codex/config-advanced
  first_answers:
  - N
  - N
  close_call: false
- item: data.training
  answer: Y
  note: An OpenAI help page, which the product links to, says that content from personal accounts may train models unless
    the user opts out, and that content from business plans and the API does not by default.
  evidence:
  - https://help.openai.com/en/articles/5722486-how-your-data-is-used-to-improve-model-performance
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.local
  answer: Y
  note: The built-in help of release 0.177.3 describes the --oss and --local-provider flags, which run it on a local model
    through Ollama or LM Studio. The advanced configuration page, seen only as quoted elsewhere, gives the same instructions.
  evidence:
  - https://developers.openai.com/codex/config-advanced
  - https://github.com/openai/codex
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: Y
  note: Release 0.177.3 has a /delete command for the current session and a codex delete command for any saved one. Its built-in
    help says that both remove the session for good.
  evidence:
  - https://github.com/openai/codex/blob/58a34cdec07973026e933ce8ee6d436df11d22b9/codex-rs/cli/src/main.rs
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The repository's security policy directs vulnerability reports to OpenAI's programme on Bugcrowd.
  evidence:
  - https://github.com/openai/codex/blob/main/SECURITY.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: The update notice in release 0.177.3 sends users to the repository's releases page for the full release notes.
  evidence:
  - https://github.com/openai/codex/releases/latest
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: Y
  note: The security guide warns that web content can lead the agent to follow outside instructions, and advises distrusting
    web results and taking care before allowing network access. The maker's page was seen only as quoted elsewhere.
  evidence:
  - https://developers.openai.com/codex/agent-approvals-security
  first_answers:
  - Y
  - Y
  close_call: true
- item: accountability.instructions
  answer: Y
  note: The standing instructions, which differ by model, are in the public source.
  evidence:
  - https://github.com/openai/codex/blob/58a34cdec07973026e933ce8ee6d436df11d22b9/codex-rs/models-manager/models.json
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: N
  note: It can tell the model to name Codex as co-author of commits, but the source read does so only when a setting on the
    user's ChatGPT account is on, and not with an API key. Whether that account setting is on by default could not be checked.
  evidence:
  - https://github.com/openai/codex/blob/58a34cdec07973026e933ce8ee6d436df11d22b9/codex-rs/ext/git-attribution/src/policy.rs
  first_answers:
  - N
  - N
  close_call: true
