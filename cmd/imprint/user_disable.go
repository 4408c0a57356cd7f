package main

type userDisableCommand struct{ userArgument }

func (userDisableCommand) Help() string { return example("", "imprint user disable anna@example.com") }

func (c userDisableCommand) Run(p *process) error { return c.setDisabled(p, true, "Disabled") }
