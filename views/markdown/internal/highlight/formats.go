package highlight

import "github.com/alecthomas/chroma/v2"

func shell() chroma.Rules {
	return only(
		rule(`\\.`, plain),
		rule(hashComment, comment),
		rule(doubleQuoted+`|'[^'\n]*'`, quoted),
		rule(variable, name),
		rule(`(?<![^\s;(])`+anyOf(`if then else elif fi for while until do done case esac in function return exit
			export local set source sudo`)+`(?![^\s;])`, keyword),
		rule(`(?<!\S)--?[A-Za-z][\w-]*`, constant),
	)
}

// console colours what follows a prompt, and leaves the output plain.
func console() chroma.Rules {
	const prompt = `^(?:(?:[\w.-]+@[^\s$#]+)?[$#]|PS [^>\n]*>|[A-Z]:\\[^>\n]*>)(?=[ \w])`
	command := []chroma.Rule{rule(`\\\n`, plain), {Pattern: `\n`, Type: plain, Mutator: chroma.Pop(1)}}
	return chroma.Rules{
		"root":    {{Pattern: prompt, Type: keyword, Mutator: chroma.Push("command")}, rule(`.+`, plain)},
		"command": append(command, shell()["root"]...),
	}
}

// http reads requests and responses, also one after another. A body gets colours if it is JSON.
func http() chroma.Rules {
	const request = `^([A-Z]+)( \S+)( HTTP/[\d.]+|(?<= /\S*))(\n|\z)`
	const response = `^(HTTP/[\d.]+)( \d{3})(.*)(\n|\z)`
	headers := chroma.Push("headers")
	return chroma.Rules{
		"root": {
			{Pattern: request, Type: chroma.ByGroups(keyword, quoted, comment, plain), Mutator: headers},
			{Pattern: response, Type: chroma.ByGroups(comment, constant, keyword, plain), Mutator: headers},
			rule(`^([\w-]+)(: .*)`, chroma.ByGroups(name, plain)),
			rule(doubleQuoted+`(?=[ \t]*:)`, name),
			rule(doubleQuoted, quoted),
		},
		"headers": {
			{Pattern: `^\n`, Type: plain, Mutator: chroma.Pop(1)},
			rule(`^(:?[\w-]+)(:.*)`, chroma.ByGroups(name, plain)),
			rule(`.+`, plain),
		},
	}
}

func json() chroma.Rules {
	return only(
		rule(doubleQuoted+`(?=[ \t]*:)`, name),
		rule(doubleQuoted, quoted),
		rule(slashComment, comment),
		rule(`-?`+number+"|"+anyOf("true false null"), constant),
	)
}

func yaml() chroma.Rules {
	return only(
		rule(hashComment, comment),
		rule(`^(?:---|\.\.\.)$`, keyword),
		rule(`^((?>[ \t]*(?:- +)*))([\w./-]+)(?=:(?:\s|\z))`, chroma.ByGroups(plain, name)),
		rule(`(?<!\w)(?:`+anyQuoted+`)`, quoted),
		rule(`(?<!\S)(?:!!?[\w/:.]+|[&*]\w+)`, keyword),
		rule(`(?<=[:-] )(?:-?[\d.]+|true|false|null)(?=[ \t]*(?:#|$))`, constant),
	)
}

func ini() chroma.Rules {
	return only(
		rule(hashComment+`|^[ \t]*;.*`, comment),
		rule(`^\[.*\]`, keyword),
		rule(`^([ \t]*)([\w.-]+)(?=[ \t]*=)`, chroma.ByGroups(plain, name)),
		rule(tripleQuoted+"|"+anyQuoted, quoted),
		rule(number+"|"+anyOf("true false"), constant),
	)
}

func xml() chroma.Rules {
	return chroma.Rules{
		"root": {
			rule(`<!--[\s\S]*?(?:-->|\z)`, comment),
			rule(`<!\[CDATA\[[\s\S]*?(?:\]\]>|\z)`, quoted),
			{Pattern: `<[/?!]?[A-Za-z_][\w:.-]*`, Type: keyword, Mutator: chroma.Push("tag")},
			rule(`&#?\w+;`, constant),
		},
		"tag": {
			{Pattern: `[/?]?>|\[`, Type: keyword, Mutator: chroma.Pop(1)},
			rule(`"[^"\n]*"|'[^'\n]*'`, quoted),
			rule(`(=)([^\s"'>]+)`, chroma.ByGroups(plain, quoted)),
			rule(`[\w:.-]+`, name),
		},
	}
}

func css() chroma.Rules {
	return only(
		rule(`/\*[\s\S]*?(?:\*/|\z)`, comment),
		rule(anyQuoted, quoted),
		rule(`@[\w-]+|!important`, keyword),
		rule(`(?<![\w-])(?>[\w-]+)(?=: )`, name),
		rule(`#[0-9A-Fa-f]{3,8}\b|`+number, constant),
	)
}

func diff() chroma.Rules {
	return only(
		rule(`^(?:diff |index |--- |\+\+\+ ).*`, comment),
		rule(`^@@.*`, name),
		rule(`^[+>].*`, inserted),
		rule(`^[-<].*`, deleted),
		rule(`.+`, plain),
	)
}

// assembly reads Intel's, AT&T's and ARM's syntax. A line's first word is taken for its instruction.
func assembly() chroma.Rules {
	const register = `(?i)%?(?:[re]?(?:[abcd]x|[sd]i|[sbi]p)|[abcd][lh]|[rxw]\d{1,2}[dwb]?|[xyz]mm\d+|lr|pc)\b`
	const label = `^([ \t]*)([\w.$@]+:)((?:[ \t]+[0-9a-f]{2}\b)*)([ \t]*)([A-Za-z][\w.]*|)`
	return only(
		rule(`;.*|//.*|(?<!\S)#(?:\s|$)(?<!\n).*`, comment),
		rule(anyQuoted, quoted),
		rule(label, chroma.ByGroups(plain, name, constant, plain, keyword)),
		rule(`^([ \t]*)([A-Za-z.%][\w.]*)`, chroma.ByGroups(plain, keyword)),
		rule(register, name),
		rule(`[$#]?`+number, constant),
	)
}

func dockerfile() chroma.Rules {
	instructions := anyOf(`FROM RUN CMD LABEL EXPOSE ENV ADD COPY ENTRYPOINT VOLUME USER WORKDIR ARG ONBUILD
		STOPSIGNAL HEALTHCHECK SHELL`)
	return only(append([]chroma.Rule{rule(`^`+instructions+`|AS\b`, keyword)}, shell()["root"]...)...)
}

// serverConfig reads nginx's and Apache's files, where a line starts with its directive.
func serverConfig() chroma.Rules {
	return only(
		rule(hashComment, comment),
		rule(anyQuoted, quoted),
		rule(`^([ \t]*)((?:</?)?[A-Za-z_]\w*)`, chroma.ByGroups(plain, keyword)),
		rule(variable, name),
		rule(number, constant),
	)
}
