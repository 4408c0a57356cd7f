package main

type userEnableCommand struct{ userArgument }

func (userEnableCommand) Help() string { return example("", "imprint user enable anna@example.com") }

func (c userEnableCommand) Run(p *process) error { return c.setDisabled(p, false, "Enabled") }
