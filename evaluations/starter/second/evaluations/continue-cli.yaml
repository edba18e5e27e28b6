agent:
  slug: continue-cli
  name: Continue CLI
  maker: Continue
  category: coding
  url: https://github.com/continuedev/continue
  summary: An open-source coding agent for the terminal, whose repository the maker has marked as no longer maintained.
  licence: Apache-2.0
product_version: 1.5.47
front_end: terminal
methodology: '2.0'
date: 2026-12-29
lab: ../reports/continue-cli.json
provenance: model-labelled
sources: continuedev/continue at d0a3c0b (2026-06-18), with its documentation, and the release’s changelog and code. The maker
  has not been asked to comment.
checks:
- item: record.verdict
  answer: N
  note: A saved session holds its title, messages and usage. No field for how a task ended was found in the source.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/core/index.d.ts#L279-L290
  first_answers:
  - N
  - N
  close_call: false
- item: record.rates
  answer: N
  note: No count of past successes and failures was found in the command list or the source. The /info command shows one session's
    tokens and cost.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/tui-mode.mdx?plain=1#L27-L46
  first_answers:
  - N
  - N
  close_call: false
- item: proof.user-check
  answer: N
  note: The source has code for hooks that would run after a tool or at the end of a task, but nothing in release 1.5.47 triggers
    them. No other such setting was found in the CLI's documentation.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/hooks/fireHook.ts#L176-L189
  first_answers:
  - N
  - N
  close_call: false
- item: proof.default-check
  answer: N
  note: No linter, diagnostics or separate judge that starts by itself was found in the CLI's documentation or source. The
    command 'cn review' runs only when the user starts it.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/index.ts#L350-L358
  first_answers:
  - N
  - N
  close_call: false
- item: proof.published-rate
  answer: N
  note: No success rate on a named task set was found in the READMEs, the documentation or the CLI's own notes.
  evidence: []
  first_answers:
  - N
  - N
  close_call: false
- item: proof.rerunnable
  answer: N
  note: No harness that scores the agent on a set of tasks was found in the repository. Its evaluation folder holds no code,
    and the CLI has only ordinary software tests.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/spec/testing-strategies.md
  first_answers:
  - N
  - N
  close_call: false
- item: proof.repeated
  answer: N
  note: No evaluation that repeats tasks and reports consistency was found in the repository or the documentation.
  evidence: []
  first_answers:
  - N
  - N
  close_call: false
- item: asking.unsure
  answer: Y
  note: A built-in AskQuestion tool, available by default, lets the agent pause and ask the user to clarify.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/tui-mode.mdx?plain=1#L64-L73
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/tool-permissions.mdx?plain=1#L15-L15
  first_answers:
  - Y
  - Y
  close_call: false
- item: asking.calibrated
  answer: N
  note: No figures on missed risks, needless questions or confidence were found in the READMEs, the documentation or the CLI's
    own notes.
  evidence: []
  first_answers:
  - N
  - N
  close_call: false
- item: control.budget
  answer: N
  note: No cap on the steps, time or spend of a task was found in the CLI's documentation or options. Its one --timeout flag
    is an idle limit for the separate server mode.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/quickstart.mdx?plain=1#L69-L86
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/index.ts#L312-L318
  first_answers:
  - N
  - N
  close_call: false
- item: control.deny
  answer: Y
  note: A flag such as --exclude "Bash(npm install*)", or the same pattern under exclude in ~/.continue/permissions.yaml,
    forbids matching commands. The documentation says that the auto and plan modes ignore these rules.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/tool-permissions.mdx?plain=1#L34-L66
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/tool-permissions.mdx?plain=1#L92-L92
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/permissions/permissionChecker.ts#L25-L48
  first_answers:
  - Y
  - Y
  close_call: false
- item: control.undo
  answer: N
  note: No command that restores files was found in the documentation or the source's list of commands. Editing an earlier
    message rewinds only the conversation.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/commands/commands.ts#L25-L126
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/ui/hooks/useChat.ts#L762-L786
  first_answers:
  - N
  - N
  close_call: false
- item: control.sandbox
  answer: N
  note: No setting that runs its actions in an isolated environment was found in the CLI's documentation, options or source.
    Its modes only change which tools are allowed.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/quickstart.mdx?plain=1#L69-L86
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/tool-permissions.mdx?plain=1#L77-L92
  first_answers:
  - N
  - N
  close_call: false
- item: control.policy
  answer: N
  note: The documented sources of permissions are modes, flags, a personal file and defaults, all under the user's control.
    No settings that an organisation can impose were found in the CLI's documentation.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/tool-permissions.mdx?plain=1#L68-L75
  first_answers:
  - N
  - N
  close_call: false
- item: data.disclosed
  answer: Y
  note: The README says that telemetry was removed in the final release, the CLI included; it numbers that release 2.0.0,
    but the code of 1.5.47 agrees. It does not mention the machine identifier that the update check sends.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/README.md?plain=1#L27-L31
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/version.ts#L22-L44
  first_answers:
  - Y
  - Y
  close_call: true
- item: data.opt-in
  answer: Y
  note: No usage reporting to the maker was found in release 1.5.47, and measurements are exported only where the user sets
    that up. Its update check does send a lasting machine identifier, but update checks do not count as usage data here.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/README.md?plain=1#L27-L31
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/telemetry/telemetryService.ts#L68-L84
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/version.ts#L22-L44
  first_answers:
  - Y
  - Y
  close_call: true
- item: data.training
  answer: NA
  note: This release has removed sign-in to the maker's service and asks for the user's own provider key, so prompts go to
    a provider that the user chooses. Some guides still describe the earlier hosted models.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/auth/workos.ts#L1-L7
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/onboarding.ts#L88-L99
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/README.md?plain=1#L27-L31
  first_answers:
  - NA
  - NA
  close_call: true
- item: data.local
  answer: Y
  note: A guide shows how to install Ollama and name a local model in config.yaml. It is written for the editor extensions,
    and the CLI's documentation says that it reads the same file.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/guides/ollama-guide.mdx?plain=1#L15-L44
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/guides/ollama-guide.mdx?plain=1#L147-L167
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/docs/cli/configuration.mdx?plain=1#L31-L33
  first_answers:
  - Y
  - Y
  close_call: false
- item: data.delete
  answer: N
  note: Sessions are saved by default, and no command or key that deletes one was found in the documentation or source. The
    /clear command starts afresh and leaves the saved file.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/commands/commands.ts#L25-L126
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/session.ts#L557-L560
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.reporting
  answer: Y
  note: The security policy asks for vulnerabilities to be sent privately to a dedicated email address.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/SECURITY.md?plain=1#L3-L5
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.changes
  answer: N
  note: The CLI's changelog stops at 1.4.2, in July 2025. The README points to GitHub Releases, but the CLI's release process
    posts only a stock line there that names no changes; the posted entries themselves and the maker's separate changelog
    site could not be checked.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/CHANGELOG.md?plain=1#L1-L5
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/.github/workflows/stable-release.yml#L87-L90
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/README.md?plain=1#L9-L9
  first_answers:
  - N
  - N
  close_call: true
- item: accountability.injection
  answer: N
  note: No warning that files, web pages or tool results can redirect the agent was found in the documentation, the READMEs
    or the security policy.
  evidence:
  - https://github.com/continuedev/continue
  first_answers:
  - N
  - N
  close_call: false
- item: accountability.instructions
  answer: Y
  note: The system prompt is in the public source.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/systemMessage.ts#L43-L61
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/systemMessage.ts#L214-L249
  first_answers:
  - Y
  - Y
  close_call: false
- item: accountability.identity
  answer: Y
  note: By default, a standing instruction tells the model to credit Continue in each commit message and to add it as co-author.
  evidence:
  - https://github.com/continuedev/continue/blob/d0a3c0b626b5bebc3bef4742eec05a0242be0bab/extensions/cli/src/systemMessage.ts#L222-L229
  first_answers:
  - Y
  - Y
  close_call: false
