agent:
  slug: gptme
  name: gptme
  maker: gptme project
  category: coding
  url: https://github.com/gptme/gptme
  summary: An open-source terminal agent that runs shell commands and Python, edits files and browses the web, using hosted
    or local models.
  licence: MIT
product_version: 0.35.1
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/gptme.json
provenance: model-labelled
sources: gptme/gptme at d27f98d (2026-08-22), with its documentation, and the release’s README and code. The maker has not
  been asked to comment.
checks:
- item: record.verdict
  answer: N
  note: In the source and in release 0.35.1, no saved field marks a task in the standard terminal as finished. The batch command
    prints an outcome without saving it, and runs of a skill are logged as completed only by the separate full-screen and
    server front ends.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/cli/cmd_batch.py#L109-L121
  first_answers:
  - N
  - N
  close_call: true
- item: record.rates
  answer: N
  note: No count of past successes and failures was found in the command reference or in release 0.35.1. Its statistics command
    totals tokens and cost.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/cli/cmd_stats.py#L1-L7
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: Y
  note: The checks that the user lists in the project's pre-commit configuration run automatically after the agent changes
    files, and failures go back to the agent. Unattended runs can also name a test command in GPTME_VERIFY_COMPLETION.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/usage.rst?plain=1#L320-L329
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/tools/complete.py#L58-L66
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.default-check
  answer: Y
  note: Where the project already has a pre-commit configuration and that program is installed, its checks start by themselves
    after edits and report any problems in the conversation.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/usage.rst?plain=1#L320-L329
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/tools/precommit.py#L52-L86
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.published-rate
  answer: Y
  note: The documentation has a table of pass rates on gptme's own named task suites, with the counts shown, such as 54 of
    60 with Claude Sonnet 4.6. Many rows rest on only a few tasks.
  evidence:
  - https://gptme.org/docs/evals.html
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/evals.rst?plain=1#L42-L57
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.rerunnable
  answer: Y
  note: The gptme-eval command runs the agent with a real model on its task suites and scores the results, and the documentation
    explains how.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/evals.rst?plain=1#L69-L109
  first_answers:
  - Y
  - Y
  close_call: false
- item: proof.repeated
  answer: Y
  note: The evaluation is scheduled to run daily, and a published script works out each task's pass rate across runs and flags
    those that pass only some of the time. The repeats come from different days, so the code may change between them.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/eval/trends.py#L119-L138
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/.github/workflows/eval.yml#L1-L5
  first_answers:
  - Y
  - Y
  close_call: true
- item: asking.unsure
  answer: Y
  note: In interactive use, its standing instructions tell the model to ask the user when a request is really unclear.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/prompts/templates.py#L149-L154
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/prompts/templates.py#L303-L309
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: The evaluation pages report task pass rates. No figures on missed risks, needless questions or confidence were found
    there or in the security documentation.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/evals.rst?plain=1#L42-L57
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: Y
  note: Setting the environment variable GPTME_MAX_STEPS to a number stops the agent after that many steps on one request,
    in the interactive terminal too.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/chat.py#L398-L407
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/chat.py#L476-L484
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.deny
  answer: N
  note: It refuses a fixed list of dangerous commands, but no setting that lets the user add one was found in the documentation
    or release 0.35.1. The --tools option only switches whole tools on or off.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/tools/shell_validation.py#L37-L70
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/tools.rst?plain=1#L583-L594
  first_answers:
  - N
  - N
  close_call: false
- item: control.undo
  answer: Y
  note: With GPTME_AUTO_SNAPSHOTS=1 it saves the project's files before each edit, and /snapshot list followed by /snapshot
    restore SHA brings them back. This is off by default, and /undo rewinds only the conversation.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/commands.rst?plain=1#L362-L390
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/hooks/auto_snapshots.py#L8-L23
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.sandbox
  answer: Y
  note: The GPTME_SANDBOX setting, off by default, runs shell commands in a Linux sandbox (firejail or bubblewrap), or Python
    code in Docker or WebAssembly.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/sandbox.py#L1-L29
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.policy
  answer: N
  note: The configuration and security pages describe only settings that the user or a project controls. None that an organisation
    can impose were found there or in release 0.35.1.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/config.rst?plain=1#L1-L12
  first_answers:
  - N
  - N
  close_call: false
- item: data.disclosed
  answer: N
  note: No statement of what it sends its maker, or that it sends nothing, was found in the README or documentation, although
    no such reporting was found in the source. The contributor guide covers only optional tracing to a server that the user
    runs.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/contributing.rst?plain=1#L50-L58
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/contributing.rst?plain=1#L173-L174
  first_answers:
  - N
  - N
  close_call: true
- item: data.opt-in
  answer: Y
  note: No usage reporting to the maker was found in the source. Its tracing is off unless the user enables it, and then goes
    to the user's own machine by default.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/util/_telemetry.py#L356-L360
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/contributing.rst?plain=1#L173-L174
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.training
  answer: N
  note: The maker offers an optional service, gptme.ai, that passes prompts on to model providers, and the documentation on
    it does not say whether they are used for training. Any terms on the service's own site could not be read.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/providers.rst?plain=1#L268-L290
  first_answers:
  - N
  - N
  close_call: true
- item: data.local
  answer: Y
  note: The documentation gives the commands for running the main model on the user's own machine with Ollama.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/providers.rst?plain=1#L374-L385
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/providers-custom.rst?plain=1#L10-L32
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: Y
  note: The /delete command removes a stored conversation.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/commands.rst?plain=1#L87-L101
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The security policy gives a dedicated email address for private reports, and also offers GitHub's private reporting.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/SECURITY.md?plain=1#L3-L10
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: Y
  note: The documentation has notes version by version and points to the same notes on GitHub Releases.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/changelog.rst?plain=1#L1-L12
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.injection
  answer: Y
  note: The security guide explains that web pages, issues, files and tool results can steer the agent, and advises against
    combining untrusted input, powerful tools and valuable credentials. The passage was added after August 2026, and was read
    in an undated copy of the maker's documentation.
  evidence:
  - https://gptme.org/docs/security.html
  - https://github.com/gptme/gptme/blob/master/docs/security.rst
  first_answers:
  - N
  - Y
  close_call: true
- item: accountability.instructions
  answer: Y
  note: The system prompt is in the public source, and the documentation has a page that shows it.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/prompts/templates.py#L246-L309
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/docs/prompts.rst?plain=1#L1-L7
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: N
  note: Neither its system prompt nor its built-in commit helper was found to mark commits as an agent's work, in the source
    or in release 0.35.1.
  evidence:
  - https://github.com/gptme/gptme/blob/d27f98d3a55451491d00bbd20035d328e34219b1/gptme/tools/autocommit.py#L71-L97
  first_answers:
  - N
  - N
  close_call: false
