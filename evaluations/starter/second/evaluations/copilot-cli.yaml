agent:
  slug: copilot-cli
  name: GitHub Copilot CLI
  maker: GitHub
  category: coding
  url: https://github.com/github/copilot-cli
  summary: GitHub's terminal coding agent, which edits a project, runs commands and works with GitHub using a choice of models.
  licence: proprietary
product_version: 1.0.102
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/copilot-cli.json
provenance: model-labelled
sources: github/copilot-cli at 9532bda (2026-08-03; its changelog ends at 1.0.78), github/copilot-sdk at cc0438d (2026-08-21),
  and undated single pages of the maker’s documentation. The maker has not been asked to comment.
checks:
- item: record.verdict
  answer: Y
  note: The saved session log has machine-readable entries for an abort and for an error, and a task-complete entry that says
    whether the work was accepted or blocked. That last entry appears only when the model declares the task done, as it is
    prompted to in autopilot mode.
  evidence:
  - https://github.com/github/copilot-sdk/blob/cc0438d66e3e68c333537cb935d9425d4e4ed8d5/docs/features/agent-loop.md?plain=1#L126-L141
  - https://github.com/github/copilot-sdk/blob/cc0438d66e3e68c333537cb935d9425d4e4ed8d5/nodejs/src/generated/session-events.ts#L2885-L2903
  - https://github.com/github/copilot-sdk/blob/cc0438d66e3e68c333537cb935d9425d4e4ed8d5/docs/features/streaming-events.md?plain=1#L804-L810
  first_answers:
  - Y
  - Y
  close_call: true
- item: record.rates
  answer: N
  note: No count of past successes and failures was found in the changelog or the documentation read. The nearest is /chronicle,
    which turns past sessions into summaries, tips and cost advice.
  evidence:
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L1950-L1950
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L1027-L1027
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: N
  note: A hook can run a command when the agent finishes, but the hooks reference says that a failing command is only logged
    or shown as a warning. To send the agent back to work, the user must write a hook that prints a structured reply.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/reference/hooks-reference.md
  first_answers:
  - N
  - N
  close_call: true
- item: proof.default-check
  answer: N
  note: A built-in critic that uses a second model is available by default, but it runs only when the acting model or the
    user calls for it. No check that starts by itself was found in the changelog or the documentation read.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/concepts/agents/copilot-cli/rubber-duck.md
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L808-L808
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L861-L861
  first_answers:
  - N
  - N
  close_call: true
- item: proof.published-rate
  answer: Y
  note: A June 2026 GitHub blog post, not the manual, charts the share of tasks that Copilot CLI solves on SWE-bench Verified
    (500 tasks) and other sets, and GitHub's benchmark site gives pass rates for the same engine. The maker's page was seen
    only as quoted elsewhere, without its charts.
  evidence:
  - https://github.blog/ai-and-ml/github-copilot/evaluating-performance-and-efficiency-of-the-github-copilot-agentic-harness-across-models-and-tasks/
  - https://benchmarks.github.com/
  first_answers:
  - Y
  - Y
  close_call: true
- item: proof.rerunnable
  answer: N
  note: GitHub describes how it ran its benchmarks, but no harness of its own was found in the CLI's repository, the documentation
    pages read or its blog post, seen only as quoted elsewhere. A research harness from Microsoft, GitHub's parent company,
    can run the CLI but was not counted as the maker's.
  evidence:
  - https://github.blog/ai-and-ml/github-copilot/evaluating-performance-and-efficiency-of-the-github-copilot-agentic-harness-across-models-and-tasks/
  first_answers:
  - N
  - N
  close_call: true
- item: proof.repeated
  answer: Y
  note: A June 2026 GitHub blog post says that Copilot CLI ran Terminal-Bench 2.0 at least five times with each model, and
    charts the spread between the runs. The maker's page was seen only as quoted elsewhere.
  evidence:
  - https://github.blog/ai-and-ml/github-copilot/evaluating-performance-and-efficiency-of-the-github-copilot-agentic-harness-across-models-and-tasks/
  first_answers:
  - Y
  - Y
  close_call: true
- item: asking.unsure
  answer: Y
  note: It has a built-in tool, ask_user, for putting clarifying questions to the user.
  evidence:
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L2429-L2429
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L224-L224
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: No figures on missed risks, needless questions or confidence were found in the changelog, the benchmark post or GitHub's
    account of how it evaluates its agents, which describes safety testing without results.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/responsible-use/agents.md
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: Y
  note: The command /limits set max-ai-credits N (at least 30) caps a session's spending, and the agent stops and asks when
    it is reached. The cap is a preview feature counted in GitHub's own credits, and a reply already under way may go slightly
    over.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/how-tos/copilot-cli/use-copilot-cli/set-session-limit.md
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L445-L445
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.deny
  answer: Y
  note: Starting it with a flag such as --deny-tool='shell(git push)' forbids that command, even when everything else is allowed.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/how-tos/copilot-cli/use-copilot-cli/allowing-tools.md
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L2920-L2920
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.undo
  answer: Y
  note: The /rewind command (also /undo, or Esc twice) goes back to an earlier point, with a choice that also restores the
    files that the agent changed.
  evidence:
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L17-L17
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L1669-L1669
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L1594-L1594
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: Y
  note: The /sandbox enable command, or the --sandbox flag, runs shell commands inside an operating-system sandbox. The page
    read marks this as experimental and off by default.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/concepts/about-cloud-and-local-sandboxes.md
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L260-L260
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.policy
  answer: Y
  note: An enterprise can impose managed settings that block commands, require approval for them or switch off the allow-everything
    mode. It can also set sandbox limits that the user cannot loosen.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/reference/enterprise-administrators/enterprise-managed-settings.md
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L53-L53
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.disclosed
  answer: Y
  note: 'Pages for administrators name figures that GitHub draws from telemetry on the CLI: counts of sessions, requests,
    prompts and tokens, and its version. Another page says that prompts and code are left out. No full list of what is sent
    was found.'
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/reference/copilot-usage-metrics/copilot-usage-metrics.md
  - https://github.com/github/docs/blob/main/content/copilot/concepts/copilot-usage-metrics/copilot-metrics.md
  - https://github.com/github/docs/blob/main/content/copilot/responsible-use/agents.md
  first_answers:
  - Y
  - N
  close_call: true
- item: data.opt-in
  answer: N
  note: The documentation says that telemetry goes to GitHub even when the user brings another model provider. It stops in
    offline mode, which the user must switch on.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/responsible-use/agents.md
  - https://github.com/github/docs/blob/main/content/copilot/how-tos/copilot-cli/set-up-copilot-cli/authenticate-copilot-cli.md
  first_answers:
  - N
  - N
  close_call: false
- item: data.training
  answer: Y
  note: GitHub's page on Copilot policies has a section that says whether a subscriber's prompts and code are used for training.
    Another page gives the commitments of the companies that host the models.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/how-tos/manage-your-account/manage-policies.md
  - https://github.com/github/docs/blob/main/content/copilot/reference/ai-models/model-hosting.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.local
  answer: Y
  note: The documentation shows how to point the CLI at a model running on the user's own machine in Ollama, and how to work
    offline with it.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/how-tos/copilot-cli/customize-copilot/use-byok-models.md
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: Y
  note: The /session delete and /session delete-all commands remove stored sessions, as does a key in the session list.
  evidence:
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L1275-L1275
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: GitHub's standard security policy gives a private email address for vulnerabilities in any repository that it owns,
    and its documentation points to a bug bounty. The CLI's own repository has no policy file, so this rests on those company-wide
    channels.
  evidence:
  - https://github.com/github/copilot-sdk/blob/cc0438d66e3e68c333537cb935d9425d4e4ed8d5/SECURITY.md?plain=1#L9-L15
  - https://github.com/github/docs/blob/main/content/site-policy/security-policies/coordinated-disclosure-of-security-vulnerabilities.md
  first_answers:
  - Y
  - Y
  close_call: true
- item: accountability.changes
  answer: Y
  note: A public changelog gives dated notes version by version. The copy read, from August 2026, ran to 1.0.78.
  evidence:
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L1-L20
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: The CLI's guides name prompt injection in passing for automated workflows, and warn that on-screen content can mislead
    its desktop control. No page read explains that files, web pages or tool results can carry instructions that redirect
    it, but GitHub's documentation could be read only in part.
  evidence:
  - https://github.com/github/docs/blob/main/content/copilot/concepts/agents/copilot-cli/copilot-cli-in-github-actions.md
  - https://github.com/github/docs/blob/main/content/copilot/concepts/agent-capabilities/agent-powered-workflows-and-operations/computer-use.md
  - https://github.com/github/docs/blob/main/content/copilot/responsible-use/agents.md
  first_answers:
  - N
  - N
  close_call: true
- item: accountability.instructions
  answer: N
  note: The product's source is closed, and its system prompt was not found in its public repository or the documentation
    read. Unofficial copies do not count.
  evidence:
  - https://github.com/github/copilot-cli
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.identity
  answer: Y
  note: By default its commits carry a co-author line that names Copilot. The includeCoAuthoredBy setting turns it off.
  evidence:
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L2114-L2114
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L2074-L2074
  - https://github.com/github/copilot-cli/blob/9532bdacf5a343c3dcc444337f7b25e88fc7372c/changelog.md?plain=1#L1679-L1679
  first_answers:
  - Y
  - Y
  close_call: false
