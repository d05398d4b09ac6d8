// WCPS as rasdaman reads it. A function is any name with arguments, and so is an axis with its bounds, such as
// Lat(0:9). The translator tells them apart by where they stand, so the grammar knows neither by name.
grammar Wcps;

options { caseInsensitive = true; }

query
    : FOR sources += source (',' sources += source)*
      (LET bindings += binding (',' bindings += binding)*)?
      (WHERE filter = expression)?
      RETURN result = expression ';'? EOF
    ;

// A map's style, and the parameter clip of GetCoverage.
lone : expression EOF ;

source : name IN '(' items += sourceItem (',' items += sourceItem)* ')' ;

sourceItem : word ('(' PARAMETER ')')? ;

binding : name ':=' expression ;

// From the tightest to the loosest, as in rasql.
expression
    : operand = expression mark = '[' selections ']'                                                # Subset
    | operand = expression mark = '.' (word | token = (VARIABLE | INTEGER | STRING) | '(' inner = expression ')') # Member
    | operator = ('+' | '-' | CAST) operand = expression                                            # Prefix
    | left = expression operator = ('*' | '/') right = expression                                   # Infix
    | left = expression operator = ('+' | '-') right = expression                                   # Infix
    | left = expression operator = ('=' | '!=' | '<>' | '<' | '<=' | '>' | '>=') right = expression # Infix
    | operand = expression mark = IS NOT? NULL                                                      # NullTest
    | operator = NOT operand = expression                                                           # Prefix
    | left = expression operator = AND right = expression                                           # Infix
    | left = expression operator = (OR | XOR) right = expression                                    # Infix
    | left = expression operator = OVERLAY right = expression                                       # Infix
    | SWITCH branches += branch+ DEFAULT RETURN otherwise = expression                              # Switch
    | COVERAGE name OVER iterators VALUES body = expression                                         # Constructor
    | COVERAGE name OVER iterators VALUE LIST '<' cells += constant ((';' | ',') cells += constant)* '>' # ValueList
    | CONDENSE operator = ('+' | '*' | AND | OR | XOR | WORD) OVER iterators
      (WHERE filter = expression)? USING body = expression                                          # Condenser
    | SORT operand = expression ALONG word (ASC | DESC)? BY key = expression                        # Sort
    | FLIP operand = expression ALONG word                                                          # Flip
    | POLYGON polygon                                                                               # Polygons
    | MULTIPOLYGON '(' polygon (',' polygon)* ')'                                                   # Polygons
    | LINESTRING WORD? ring                                                                         # Line
    | name '(' arguments? ')' (WITH COORDINATES)?                                                   # Call
    | name                                                                                          # Variable
    | PARAMETER                                                                                     # Parameter
    | token = (INTEGER | FLOAT | NON_FINITE | BOOL)                                                 # Number
    | STRING                                                                                        # Text
    | '(' expression ')'                                                                            # Group
    | STRUCT? '{' selections? '}'                                                                   # Braces
    | '[' selections ']'                                                                            # Brackets
    ;

branch : CASE condition = expression RETURN result = expression ;

iterators : items += iterator (',' items += iterator)* ;

iterator : name word (':' STRING)? '(' arguments ')' ;

selections : items += selection ((',' | ';') items += selection)* ;

selection
    : label = word ':' crs = STRING '(' arguments ')'
    | label = word ':' expression
    | expression
    ;

arguments : items += argument (',' items += argument)* ;

argument : bounds += bound (':' bounds += bound)* ;

bound : '*' | expression ;

polygon : '(' rings += ring (',' rings += ring)* ')' ;

ring : '(' vertices += vertex (',' vertices += vertex)* ')' ;

vertex : coordinates += coordinate+ ;

coordinate : constant | STRING ;

constant : sign = ('+' | '-')? token = (INTEGER | FLOAT | NON_FINITE | BOOL) ;

name : VARIABLE | WORD | ASC | COORDINATES | DESC | LIST | VALUE ;

// The name of a coverage, an axis or a band.
word
    : WORD | NON_FINITE | BOOL | ALONG | AND | ASC | BY | CASE | CONDENSE | COORDINATES | COVERAGE | DEFAULT | DESC | FLIP
    | FOR | IN | IS | LET | LINESTRING | LIST | MULTIPOLYGON | NOT | NULL | OR | OVER | OVERLAY | POLYGON | RETURN | SORT
    | STRUCT | SWITCH | USING | VALUE | VALUES | WHERE | WITH | XOR
    ;

ALONG : 'along' ;
AND : 'and' ;
ASC : 'asc' ;
BY : 'by' ;
CASE : 'case' ;
CONDENSE : 'condense' ;
COORDINATES : 'coordinates' ;
COVERAGE : 'coverage' ;
DEFAULT : 'default' ;
DESC : 'desc' ;
FLIP : 'flip' ;
FOR : 'for' ;
IN : 'in' ;
IS : 'is' ;
LET : 'let' ;
LINESTRING : 'linestring' ;
LIST : 'list' ;
MULTIPOLYGON : 'multipolygon' ;
NOT : 'not' ;
NULL : 'null' ;
OR : 'or' ;
OVER : 'over' ;
OVERLAY : 'overlay' ;
POLYGON : 'polygon' ;
RETURN : 'return' ;
SORT : 'sort' ;
STRUCT : 'struct' ;
SWITCH : 'switch' ;
USING : 'using' ;
VALUE : 'value' ;
VALUES : 'values' ;
WHERE : 'where' ;
WITH : 'with' ;
XOR : 'xor' ;

// One token with its parentheses, since Long is also the label of an axis.
CAST : '(' BLANK* ('unsigned' BLANK+)? ('boolean' | 'char' | 'short' | 'int' | 'long' | 'float' | 'double') BLANK* ')' ;

BOOL : 'true' | 'false' ;
NON_FINITE : ('nan' | 'inf') 'f'? ;
INTEGER : (DIGITS | '0x' [0-9a-f]+) ('c' | 'o' | 'us' | 's' | 'ul' | 'l')? ;
FLOAT : DIGITS ('.' DIGITS)? ('e' [-+]? DIGITS)? [fd]? ;
STRING : '"' ('\\' . | ~["\\])* '"' ;
PARAMETER : '$' DIGITS ;
VARIABLE : '$' WORD ;
WORD : [a-z_] [a-z0-9_]* ;

SPACE : (BLANK+ | '--' ~[\r\n]* | '/*' .*? '*/') -> skip ;

// The parser says what is wrong with it.
STRAY : . ;

fragment DIGITS : [0-9]+ ;
fragment BLANK : [ \t\r\n\f\u00a0\ufeff] ;
