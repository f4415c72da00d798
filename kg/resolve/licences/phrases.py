"""The phrases that qualify a licence. They match lower-case text, with § for the licence's name."""

import re

# Words that take a licence back, or doubt it.
DENIED = re.compile(
    r"(?:n't|\b(?:not|no|nor|never|rather than|instead of|unlike))(?: (?:under|an?|the|licensed|released"
    r"|plain|be|as|list|state|say|name|give|carry|mention))* ?$"
)
FORMER = re.compile(
    r"\b(?:previously|formerly|(?:earlier|older) (?:versions?|revisions?|cards?|commits?)|used to be"
    r"|(?:relicensed|changed) from)\b|^originally $"
)
DOUBTED = re.compile(
    r"\b(?:presum|probabl|likely|assum|possibl|perhaps|apparently|appears? to|seems?|reportedly|inferred"
    r"|implied"
    r"|unconfirmed|unverified|unclear|uncertain|ambiguous|to be released|will be|would|planned|intend\w* to"
    r"|not (?!independently)(?:\w+ )?(?:confirmed|verified|established|clear)"
    r"(?! (?:elsewhere|against|beyond))"
    r"|may (?:not )?(?:apply|cover))|\?"
)

# Words that say there is no licence, or none on the data.
UNSTATED = re.compile(
    r"(?:\bnot|n't|\bnever) (?:\w+ ){0,3}(?:stat|specif|given|give|declar|establish|list|found|find"
    r"|publish|provid"
    r"|confirm|name|set\b|known|licen[cs]ed|disclos|availab|applic|identif|determin|verif|carr|includ"
    r"|releas|public)"
    r"|\b(?:no|without|neither|lacks?)\b[^;]{0,60}\blicen[cs]|\b(?:unknown|unspecified|unstated|undeclared"
    r"|unlicensed"
    r"|unclear|undisclosed|unset|none|noassertion|n/a|tbd|empty|blank|silent)\b"
)
# This says that a part is kept back, not that it has no licence.
WITHHELD = re.compile(r"\b(?:not|never) (?:\w+ )?(?:released|public|published|available|provided|included)\b")
NOT_THE_DATA = re.compile(
    r"\b(?:covers?|appl(?:y|ies) to|is for|governs?|scoped to)(?: only)?(?: \S+){0,4} (?:code|software"
    r"|scripts)\b"
    r"|\bnot (?:\w+ )?(?:cover|extend|apply|necessarily)|\bwhether\b"
)
ONLY_A_SUBJECT = re.compile(
    r"(?:(?:but|only|for|on|the) ){0,4}(?:\w+ )?(?:code|software|scripts|paper|article)(?: only| itself)?"
)

# Words that change a licence or add to it.
ALTERED_NAME = re.compile(
    r"\b(?:modified|custom|amended|adapted|variant of|based on|similar to)(?: (?:version|of|the|an?))* ?$"
)
ALTERED = re.compile(
    r"^(?: licen[cs]e)?[ -](?:style|like|based|derived|variant|compatible)\b|\(modified|^ with \S+-exception"
    r"|\b(?:additional|added|extra|further|supplementa\w+|custom|special)(?: [\w-]+){0,3}"
    r" (?:clause|restriction|term|condition|provision|limit)|\b(?:commons clause|addendum|rider"
    r"|acceptable[ -]use)"
    r"|\b(?:with|plus|adds?)(?: [\w-]+){0,4} (?:clause|restriction|exception|modification|carve-out)"
)
NON_COMMERCIAL = re.compile(
    r"\bnon[ -]?commercial|\b(?:no|not|prohibit\w*|forbid\w*|bars?)(?: \w+){0,4} commercial"
    r"|\bcommercial(?: \w+){0,4} (?:prohibited|forbidden|not (?:allowed|permitted)|requires?)"
)
RESEARCH_ONLY = re.compile(
    r"\b(?:research|academic|educational|evaluation)(?:[ -][\w/]+){0,3}[ -]only\b"
    r"|\b(?:only|solely|restrict\w*|limit\w*|exclusively)(?: \w+){0,3} (?:research|academic)"
    r"|\b(?:prohibit|forbid)|\b(?:must|may) not be used"
)
NO_RESTRICTION = re.compile(
    r"\b(?:no|without)(?: [\w-]+){1,4} (?:restriction|clause|limit|term|condition)s?\b|\bcommercial and non"
)

# Terms that are no listed licence. The binding ones count even beside a listed licence.
OWN_TERMS = re.compile(
    r"\b(?:custom|proprietary|bespoke|agreement|dua|eula|terms|credentialed|physionet|all rights reserved"
    r"|copyright"
    r"|public[ -]domain|\w*rail(?:-\w+)?|ldc\w*|fair use|creative commons|community licen|impact licen"
    r"|other)\b"
)
BINDING_TERMS = re.compile(
    r"\b(?:custom|proprietary|bespoke|dua|eula|data use agreement|credentialed|all rights reserved"
    r"|\w*rail-\w+|openrail"
    r"|community licen[cs]e|terms of (?:use|service))\b|\b(?:licen[cs]e|tag\w*|lists?|as|is|says"
    r"|gives):? [\"'`“]?other\b"
)

# Words that give a licence only part of the data, or another work.
MIXED = re.compile(
    r"\b(?:mixed|a mix|var(?:y|ies|ious|ying)|composite|per[ -](?:task|source|subset|dataset"
    r"|component)\b(?! card| readme| page)"
    r"|task by task|depend(?:s|ing) on|multiple licen|dual|not covered by a single|no single)"
    r"|\b(?:own|original|respective|upstream|source|individual|different|other|separate"
    r"|underlying)(?: [\w'-]+){0,2} (?:licen[cs](?:es|ing)|terms|copyrights?)\b"
    r"(?! (?:section|heading|field|information|statement|note|page|file)\b)"
    r"|\b(?:retain|keep|remain|carr|follow|inherit|subject to|governed by"
    r"|belong)\w*(?: [\w'/-]+){0,5} (?:licen[cs]es|terms|copyright\w*|rights|propert|owners)"
    r"|\b(?:retains?|keeps?|subject to|governed by)(?: [\w'/-]+){1,5} licen[cs]e\b"
    r"|\beach(?: [\w'-]+){1,3} its(?: [\w'-]+){1,3} licen[cs]e"
    r"|\b(?:their|each)(?: [\w'-]+){0,3} (?:licen[cs]e|copyright)|\bcopyright(?:ed| (?:of|remains|belongs"
    r"|is held|stays))"
)
A_PART = re.compile(
    r"\b(?:(?<!the )most(?! recent)|mostly|some|partly|portions?|parts? of|majority|except"
    r"|primarily|mainly|others|the rest)\b"
)
# A licence on what the authors added leaves out the material that they added it to.
ADDED_LAYER = re.compile(r"\b(?:annotations?|labels|metadata|compilation)\b")
RAW_MATERIAL = re.compile(r"\b(?:images|videos|audio|articles|documents|source te?xts?)\b")
ONE_TASK = re.compile(r"\btask\b\S*")
UPSTREAM = re.compile(
    r"\b(?:underlying|(?:source|base) (?:data|corpus|text|article|passage))"
    r"|\b(?:wikipedia|(?:built|derived|drawn|translated|images|passages|text) from)\b[^§]*§"
)
FOREBEAR = re.compile(rf"{UPSTREAM.pattern}|\b(?:original|upstream|parent|source|itself)\b")
THIS_ONE = re.compile(r"\b(?:this|translation|translated)\b")
THE_DATASET = re.compile(r"\b(?:data|dataset)\b")
# Where a licence came from, which is no further licence: "following Wikipedia's own licensing".
ORIGIN = re.compile(
    r"\b(?:inherited from|following|matching|same as) (?:\S+ ){0,2}\S+'s(?: own)? licen\w+(?: terms)?"
)
INHERITED = re.compile(r"\b(?:inherit|same as|follow|matching|as (?:for|with))")
CONFLICT = re.compile(r"\b(?:conflict|disagree|inconsisten|contradict|discrepan|mismatch|two ways)")
