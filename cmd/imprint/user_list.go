package main

import "github.com/imprint-cms/imprint/db"

type userListCommand struct{ dataFlag }

func (userListCommand) Help() string { return example("", "imprint user list") }

func (c userListCommand) Run(p *process) error {
	return c.withStore(p, db.Options{}, func(store *db.Store) error { return printUsers(p, store) })
}

func printUsers(p *process, store *db.Store) error {
	users, err := store.Users(p.ctx)
	if err != nil {
		return err
	}
	if len(users) == 0 {
		p.printf("There are no users. `imprint serve` prints a link that creates the first admin.\n")
		return nil
	}
	rows := [][]string{{"EMAIL", "ROLE", "STATE", "SECOND FACTOR"}}
	for _, user := range users {
		state, factor := "active", "no"
		switch {
		case user.Disabled:
			state = "disabled"
		case user.PasswordHash != "":
		case !user.HasLink(store.Now()):
			state = "link-expired"
		case user.Joined:
			state = "reset"
		default:
			state = "invited"
		}
		if user.HasSecondFactor() {
			factor = "yes"
		}
		rows = append(rows, []string{user.Email, string(user.Role), state, factor})
	}
	return p.printTable(rows)
}
