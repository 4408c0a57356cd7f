package main

type tokenCommand struct {
	Add    tokenAddCommand    `cmd:"" help:"Make a token, and print it this once."`
	List   tokenListCommand   `cmd:"" help:"List the tokens, with their last use."`
	Revoke tokenRevokeCommand `cmd:"" help:"End a token at once."`
}

func (tokenCommand) Help() string {
	return example("A token reads and writes drafts in its owner's name. What it writes is held.", "imprint token add anna@example.com --name CI")
}
