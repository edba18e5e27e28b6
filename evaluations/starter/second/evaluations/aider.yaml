agent:
  slug: aider
  name: Aider
  maker: Aider AI
  category: coding
  url: https://github.com/Aider-AI/aider
  summary: A terminal pair-programming tool that edits files in a git repository with a language model and commits the changes.
  licence: Apache-2.0
product_version: 0.86.2
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/aider.json
provenance: model-labelled
sources: Aider-AI/aider at 5dc9490 (2026-05-22), with its website’s source, and the release’s code. The maker has not been
  asked to comment.
checks:
- item: record.verdict
  answer: N
  note: The chat history is prose, and no field for a task's outcome was found in the options or the source. The optional
    analytics log notes why the program exited, but says 'completed' whether or not the task worked.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/main.py#L1126-L1134
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/more/analytics.md?plain=1#L93-L100
  first_answers:
  - N
  - N
  close_call: true
- item: record.rates
  answer: N
  note: None of the documented commands or options counts past successes and failures. Pass rates come only from the separate
    benchmark harness.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/usage/commands.md?plain=1#L22-L66
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: Y
  note: With --test-cmd and --auto-test, or with --lint-cmd, it runs the user's command after each edit and offers to pass
    any failure back to the model.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/usage/lint-test.md?plain=1#L59-L73
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/coders/base_coder.py#L1599-L1623
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.default-check
  answer: Y
  note: By default, built-in linters examine the files that it has edited and report any errors.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/usage/lint-test.md?plain=1#L14-L30
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/args.py#L542-L547
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.published-rate
  answer: Y
  note: Its documentation has a leaderboard of pass rates for Aider with many models, on a set of 225 coding exercises.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/leaderboards/index.md?plain=1#L9-L17
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/_data/polyglot_leaderboard.yml#L1-L25
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.rerunnable
  answer: Y
  note: The repository holds the benchmark harness, with step-by-step instructions for running Aider with a real model and
    scoring the results.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/benchmark/README.md?plain=1#L29-L96
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.repeated
  answer: Y
  note: In a 2023 report the maker ran all 133 exercises ten times with one model and showed the range of results, and a 2024
    study used five runs for each setting. These were one-off studies of older versions; the current leaderboard gives no
    spread.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/benchmarks.md?plain=1#L342-L349
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/_posts/2024-08-14-code-in-json.md?plain=1#L154-L155
  first_answers:
  - Y
  - Y
  close_call: true
- item: asking.unsure
  answer: Y
  note: The standing instructions for its usual editing modes tell the model to put questions to the user when a request could
    mean more than one thing.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/coders/editblock_prompts.py#L8-L13
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/coders/wholefile_prompts.py#L9-L9
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: No figures on whether it asks at the right times were found in the documentation, blog or leaderboards. Benchmark
    reports count the prompts to the user but do not say whether they were needed.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/benchmark/README.md?plain=1#L100-L123
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: N
  note: No cap on the steps, time or spend of a task was found in its options or source. The --timeout option covers one model
    request, and its limit of three automatic follow-up rounds is a constant that the user cannot set.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/args.py#L157-L162
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/coders/base_coder.py#L101-L101
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/coders/base_coder.py#L939-L941
  first_answers:
  - N
  - N
  close_call: false
- item: control.deny
  answer: N
  note: No deny list or allow list for commands was found in its options or documentation. The nearest, --no-suggest-shell-commands,
    switches off command suggestions altogether.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/args.py#L806-L811
  first_answers:
  - N
  - N
  close_call: false
- item: control.undo
  answer: Y
  note: The /undo command takes back its last change by discarding the commit that it made. It needs a Git repository and
    automatic commits, which are on by default.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/git.md?plain=1#L12-L30
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/commands.py#L553-L558
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: N
  note: No sandbox setting was found in its options or documentation. The maker offers only Docker images for running the
    whole product.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/install/docker.md?plain=1#L6-L25
  first_answers:
  - N
  - N
  close_call: false
- item: control.policy
  answer: N
  note: The configuration documentation describes only flags, files and environment variables that the user controls. No settings
    that an organisation can impose were found.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/config.md?plain=1#L7-L15
  first_answers:
  - N
  - N
  close_call: false
- item: data.disclosed
  answer: Y
  note: The analytics page lists what is collected, such as the models used, token counts, features used and errors, and says
    that code and chat messages are not.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/more/analytics.md?plain=1#L12-L27
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.opt-in
  answer: Y
  note: Analytics stay off until the user agrees. A random share of users are asked, and the suggested answer at that prompt
    is yes.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/more/analytics.md?plain=1#L53-L72
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/analytics.py#L85-L99
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.training
  answer: NA
  note: The maker offers no model service. Prompts and code go to a provider or local model that the user chooses.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/llms.md?plain=1#L8-L39
  first_answers:
  - NA
  - NA
  close_call: false
- item: data.local
  answer: Y
  note: The documentation gives steps for running the main model on the user's own machine with Ollama.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/website/docs/llms/ollama.md?plain=1#L6-L34
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: N
  note: It saves chat history to a file by default, and no command or option that deletes it was found in the documentation
    or source. The /clear and /reset commands only empty the current conversation.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/commands.py#L411-L444
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/args.py#L274-L288
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.reporting
  answer: N
  note: No security policy or private channel for vulnerability reports was found in the repository or the documentation.
    A June 2026 request for one was still open in the copy read.
  evidence:
  - https://github.com/Aider-AI/aider/issues/5217
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.changes
  answer: Y
  note: The README links to a release history with notes for each version up to 0.86.1. The changes in the graded 0.86.2 appear
    under a 'main branch' heading instead of their own number.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/HISTORY.md?plain=1#L1-L29
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/README.md?plain=1#L139-L139
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: N
  note: No warning that files, web pages or command output can redirect the agent was found in the README, the documentation
    or the blog.
  evidence:
  - https://github.com/Aider-AI/aider
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.instructions
  answer: Y
  note: The system prompts are in the public source, and the --show-prompts option prints them.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/coders/editblock_prompts.py#L7-L30
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/args.py#L692-L697
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: Y
  note: By default, commits of its edits carry a co-author line that names Aider and the model.
  evidence:
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/args.py#L481-L490
  - https://github.com/Aider-AI/aider/blob/5dc9490bb35f9729ef2c95d00a19ccd30c26339c/aider/repo.py#L246-L252
  first_answers:
  - Y
  - Y
  close_call: false
