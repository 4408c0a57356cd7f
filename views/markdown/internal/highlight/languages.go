package highlight

import "github.com/alecthomas/chroma/v2"

// languages lists the rules under the names that a fence may give. docs/writing.md lists them too.
func languages() map[string]func() chroma.Rules {
	return map[string]func() chroma.Rules{
		"sh bash shell zsh":                   shell,
		"console shell-session terminal":      console,
		"http":                                http,
		"json jsonc jsonl":                    json,
		"yaml yml":                            yaml,
		"ini toml properties":                 ini,
		"xml html svg":                        xml,
		"css":                                 css,
		"diff patch":                          diff,
		"asm nasm gas armasm":                 assembly,
		"dockerfile docker":                   dockerfile,
		"nginx apache":                        serverConfig,
		"c cpp c++ h objc":                    c.rules,
		"csharp cs c#":                        csharp.rules,
		"go golang":                           golang.rules,
		"graphql":                             graphql.rules,
		"hcl terraform tf":                    hcl.rules,
		"java":                                java.rules,
		"javascript js jsx typescript ts tsx": javascript.rules,
		"kotlin kt":                           kotlin.rules,
		"lua":                                 lua.rules,
		"php":                                 php.rules,
		"powershell ps1 pwsh":                 powershell.rules,
		"python py":                           python.rules,
		"ruby rb":                             ruby.rules,
		"rust rs":                             rust.rules,
		"solidity sol":                        solidity.rules,
		"sql mysql postgresql tsql":           sql.rules,
		"swift":                               swift.rules,
		"yara":                                yara.rules,
	}
}

// braceWords are the keywords that the languages descended from C have in common.
const braceWords = "break case continue default do else for if return switch while "

var (
	c = program{
		comments: slashComment, strings: doubleQuoted + "|" + character + `|(?<=#include )<[^>\n]+>`, names: directive,
		keywords: braceWords + `auto bool catch char class const constexpr delete double enum extern float goto inline
			int long namespace new operator override private protected public short signed sizeof ssize_t size_t static
			struct template this throw try typedef typename u?int\d+_t union unsigned using virtual void volatile`,
	}
	csharp = program{
		comments: slashComment, strings: tripleQuoted + `|@"[^"]*"?|` + doubleQuoted + "|" + character,
		names: directive,
		keywords: braceWords + `abstract as async await base bool byte catch char class const decimal delegate double
			enum extern finally fixed float foreach get in int interface internal is lock long namespace new object out
			override private protected public readonly record ref sealed set static string struct this throw try typeof
			uint ulong unsafe using var virtual void yield`,
	}
	golang = program{
		comments: slashComment, strings: doubleQuoted + "|" + backQuoted + "|" + character,
		keywords: `any bool break byte case chan const continue default defer else error fallthrough float32 float64
			for func go goto if import u?int\d* interface map package range return rune select string struct switch
			type uintptr var`,
	}
	graphql = program{
		comments: hashComment, strings: tripleQuoted + "|" + doubleQuoted, names: `[$@]\w+`,
		keywords: `enum fragment implements input interface mutation on query scalar schema subscription type union`,
	}
	hcl = program{
		comments: hashComment + "|" + slashComment, strings: doubleQuoted, names: `(?>[A-Za-z_]\w*)(?= *=[^=])`,
		keywords: `data dynamic for if in locals module output provider resource terraform variable`,
	}
	java = program{
		comments: slashComment, strings: tripleQuoted + "|" + doubleQuoted + "|" + character, names: decorator,
		keywords: braceWords + `abstract assert boolean byte catch char class double enum extends final finally float
			implements import instanceof int interface long native new package private protected public record short
			static super synchronized this throw throws transient try var void volatile`,
	}
	javascript = program{
		// The look-behind spares the end of a regular expression such as /^https:\/\//.
		comments: `(?<!\\)(?:` + slashComment + `)`, strings: anyQuoted + "|" + backQuoted, names: decorator,
		keywords: braceWords + `any as async await boolean catch class const declare delete enum export extends finally
			from function implements import in instanceof interface let new number of private protected public readonly
			static string super this throw try type typeof var void yield`,
	}
	kotlin = program{
		comments: slashComment, strings: tripleQuoted + "|" + doubleQuoted + "|" + character, names: decorator,
		keywords: `abstract as break by catch class companion const continue do else enum finally for fun if import in
			init interface internal is lateinit object open override package private protected public return sealed
			super suspend this throw try val var when while`,
	}
	lua = program{
		comments: `--\[\[[\s\S]*?(?:\]\]|\z)|--.*`, strings: anyQuoted + `|\[\[[\s\S]*?(?:\]\]|\z)`,
		keywords: `and break do else elseif end for function goto if in local not or repeat return then until while`,
	}
	php = program{
		comments: slashComment + `|#(?!\[).*`, strings: anyQuoted, names: `\$\w+|<\?(?:php|=)|\?>`, ignoreCase: true,
		keywords: braceWords + `abstract and array as catch class const echo elseif extends final finally fn foreach
			function global implements include include_once instanceof interface match namespace new or print private
			protected public require require_once static throw trait try use`,
	}
	powershell = program{
		comments: `<#[\s\S]*?(?:#>|\z)|` + hashComment, strings: "\"(?:`.|[^\"`\\n])*\"?|'[^'\\n]*'",
		names: `\$[\w:]+|(?>[A-Za-z]+)-[A-Za-z]\w+`, ignoreCase: true,
		keywords: braceWords + `begin catch class elseif end exit filter finally foreach function in param process
			throw trap try until (?<=-)(?:eq|ne|gt|ge|lt|le|like|match|contains|and|or|not)`,
	}
	python = program{
		comments: `#.*`, names: decorator,
		strings: `[bfrBFR]{0,2}(?:` + tripleQuoted + `|'''[\s\S]*?(?:'''|\z)|` + anyQuoted + `)`,
		keywords: `and as assert async await break class continue def del elif else except finally for from global if
			import in is lambda nonlocal not or pass raise return try while with yield`,
	}
	ruby = program{
		comments: hashComment, strings: anyQuoted, names: `@@?\w+|\$\w+|(?<![:\w]):\w+`,
		keywords: `alias and begin break case class def do else elsif end ensure for if in include module next not or
			private raise require rescue return self super then unless until when while yield`,
	}
	rust = program{
		comments: slashComment, strings: `r#"[\s\S]*?(?:"#|\z)|` + doubleQuoted + "|" + character,
		names: `#!?\[[^\]\n]*\]?|(?>\w+)!(?!=)`,
		keywords: `as async await bool break char const continue crate dyn else enum extern [fiu]\d+ fn for if impl in
			[iu]size let loop match mod move mut pub ref return self Self static str struct super trait type unsafe use
			where while`,
	}
	solidity = program{
		comments: slashComment, strings: anyQuoted,
		keywords: braceWords + `address assembly bool bytes\d* calldata catch constant constructor contract emit enum
			error event external fallback function immutable import u?int\d* interface internal is library mapping
			memory modifier new override payable pragma private public pure receive returns revert storage
			string struct try unchecked using view virtual`,
	}
	sql = program{
		comments: `--.*|/\*[\s\S]*?(?:\*/|\z)`, strings: `'[^'\n]*'|"[^"\n]*"`, names: `@@?\w+`, ignoreCase: true,
		keywords: `all alter and as asc begin between by case commit create database declare default delete desc
			distinct drop else end exec execute exists from grant group having if in index inner insert into is
			join key left like limit not offset on or order outer primary references revoke right select set table
			then top union update values view waitfor when where with`,
	}
	swift = program{
		comments: slashComment, strings: tripleQuoted + "|" + doubleQuoted, names: decorator,
		keywords: braceWords + `as async await catch class defer enum extension fileprivate final func guard import in
			init inout internal is let override private protocol public repeat self static struct super throw throws
			try typealias var weak where`,
	}
	yara = program{
		comments: slashComment, strings: doubleQuoted, names: `[$#@]\w*`,
		keywords: `all and any ascii at condition filesize for fullword global import in meta nocase not of or private
			rule strings them wide xor`,
	}
)
