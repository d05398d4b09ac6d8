// The words and signs of rasql.
lexer grammar RasqlLexer;

options { caseInsensitive = true; }

// No rule makes these: TokenReader makes an ARRAY of a whole array literal, and GuardedParser a CAST of a '('.
tokens { ARRAY, CAST }

// A new keyword also belongs in the parser's rule `keyword`, or it is lost as a name.
ALIGNED : 'aligned';
ALONG : 'along';
ALTER : 'alter';
ANALYZE : 'analyze';
AND : 'and';
AREA : 'area';
AS : 'as';
ASC : 'asc';
ASSIGN : 'assign';
AT : 'at';
BEGIN : 'begin';
BORDER : 'border';
BOUNDS : 'bounds';
BY : 'by';
CASE : 'case';
CENTERED : 'centered';
CLIP : 'clip';
COLLECTION : 'collection';
COMMIT : 'commit';
COMPRESSION : 'compression';
CONCAT : 'concat';
CONDENSE : 'condense';
COORDINATES : 'coordinates';
CORRIDOR : 'corridor';
CREATE : 'create';
CURTAIN : 'curtain';
DELETE : 'delete';
DESC : 'desc';
DIRECTIONAL : 'directional';
DISCRETE : 'discrete';
DROP : 'drop';
ELSE : 'else';
END : 'end';
EVERY : 'every';
EXPLAIN : 'explain';
FLIP : 'flip';
FROM : 'from';
IN : 'in';
INDEX : 'index';
INSERT : 'insert';
INTEREST : 'interest';
INTO : 'into';
IS : 'is';
LEAST : 'least';
LET : 'let';
LINESTRING : 'linestring';
MARRAY : 'marray';
MAX : 'max';
MDARRAY : 'mdarray';
MIN : 'min';
MULTIPOLYGON : 'multipolygon';
NOT : 'not';
NO_TILING : 'no_tiling';
NULL : 'null';
OF : 'of';
OR : 'or';
OVER : 'over';
OVERLAY : 'overlay';
POINT : 'point';
POLYGON : 'polygon';
PROJECTION : 'projection';
REGULAR : 'regular';
RENAME : 'rename';
REPLACE : 'replace';
ROLLBACK : 'rollback';
ROLLING : 'rolling';
RUNNING : 'running';
SDOM : 'sdom';
SEL : 'sel';
SELECT : 'select';
SET : 'set';
SIZE : 'size';
SORT : 'sort';
STATISTIC : 'statistic';
STORAGE : 'storage';
STRUCT : 'struct';
SUBSPACE : 'subspace';
THEN : 'then';
THRESHOLD : 'threshold';
TILE : 'tile';
TILING : 'tiling';
TO : 'to';
TYPE : 'type';
UNITS : 'units';
UNSIGNED : 'unsigned';
UPDATE : 'update';
USING : 'using';
VALUES : 'values';
VIEW : 'view';
WEIGHTED : 'weighted';
WHEN : 'when';
WHERE : 'where';
WITH : 'with';
XOR : 'xor';

BOOL : 'true' | 'false';
NON_FINITE : ('nan' | 'inf') 'f'?;
INTEGER : (DIGITS | '0x' [0-9a-f]+) ('c' | 'o' | 'u'? [sl])?;
FLOAT : DIGITS ('.' DIGITS)? ('e' [+-]? DIGITS)? [fd]?;
STRING : '"' (~["\\] | '\\' .)* '"';
PARAMETER : '$' DIGITS;
WORD : [a-z_] [a-z0-9_]*;

// One token with its dot, so that c.0.1 holds no float.
FIELD_NUMBER : '.' DIGITS;

PLUS : '+';
MINUS : '-';
STAR : '*';
SLASH : '/';
PERCENT : '%';
EQUAL : '=';
UNEQUAL : '!=' | '<>';
LESS : '<';
LESS_EQUAL : '<=';
GREATER : '>';
GREATER_EQUAL : '>=';
DOT : '.';
COMMA : ',';
COLON : ':';
SEMICOLON : ';';
OPEN_PARENTHESIS : '(';
CLOSE_PARENTHESIS : ')';
OPEN_BRACKET : '[';
CLOSE_BRACKET : ']';
OPEN_BRACE : '{';
CLOSE_BRACE : '}';

BLANK : [ \t\r\n\f]+ -> skip;
COMMENT : ('--' | '//') ~[\r\n]* -> skip;

// Left for the parser to refuse, since it knows what was expected instead.
STRAY : .;

fragment DIGITS : [0-9]+;
