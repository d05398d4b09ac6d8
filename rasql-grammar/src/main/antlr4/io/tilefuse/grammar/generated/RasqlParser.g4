// The syntax of rasql.
//
// A server parses every query that it gets, so no choice here may look more than a few tokens ahead, however long the
// text. No parse tree is built either: a rule's context holds only what has a label.
parser grammar RasqlParser;

options { tokenVocab = RasqlLexer; }

request : (explain=EXPLAIN analyze=ANALYZE?)? body=statement ';'? EOF;

// Statements

statement
    : body=query                                                                                    # select
    | INSERT INTO into=collection VALUES values=expression from=sources? names=lets?
        clauses+=layout*                                                                            # insert
    | UPDATE target=source
        ( SET assigned=name window=brackets? ASSIGN values=expression from=sources? names=lets?
        | clauses+=layout+
        ) (WHERE where=expression)?                                                                 # update
    | DELETE FROM target=source part=steps? (WHERE where=expression)?                               # delete
    | CREATE COLLECTION subject=collection setType=word                                             # createCollection
    | CREATE TYPE subject=word AS definition=typeDefinition                                         # createType
    | CREATE (OR replace=REPLACE)? VIEW subject=collection AS body=query                            # createView
    | ALTER COLLECTION subject=collection (SET TYPE setType=word | RENAME TO newName=collection)    # alterCollection
    | DROP COLLECTION subject=collection                                                            # dropCollection
    | DROP TYPE subject=word                                                                        # dropType
    | DROP VIEW subject=collection                                                                  # dropView
    | BEGIN                                                                                         # begin
    | COMMIT                                                                                        # commit
    | ROLLBACK                                                                                      # rollback
    ;

query
    : SELECT result=expression (AS resultName=label)? (UNITS units=STRING)? (INTO into=collection replace=REPLACE?)?
        (from=sources names=lets? (WHERE where=expression)? | names=lets)?
    ;

// The stored text of a view.
queryAlone : body=query EOF;

steps : ALONG axis=label relation=WORD (date=STRING | sign='-'? number=(INTEGER | FLOAT));

sources : FROM items+=source (',' items+=source)*;

source : (subject=collection | path=(STRING | PARAMETER) | files=fileList) (AS? alias=name)?;

lets : LET items+=letItem (',' items+=letItem)*;

letItem : name '=' value=expression;

fileList : function=WORD '(' items+=fileItem (',' items+=fileItem)* ')';

fileItem : path=(STRING | PARAMETER) | option=word ('(' values+=fileValue (',' values+=fileValue)* ')')?;

fileValue : STRING | PARAMETER | INTEGER | FLOAT | word;

collection : first=word (':' INTEGER ':' afterPort=word)?;

// Types

typeDefinition
    : SET '(' arrayType=word nulls=nullSet? ')'
    | '(' fields+=fieldDefinition (',' fields+=fieldDefinition)* ')' axes=axisDefinitions?
    | cellType=typeName axes=axisDefinitions
    ;

fieldDefinition : field=label type=typeName;

axisDefinitions : MDARRAY '[' items+=axisDefinition (',' items+=axisDefinition)* ']';

axisDefinition : axis=label ('(' lo=limit ':' hi=limit ')')?;

typeName : unsigned=UNSIGNED? type=word;

nullSet : NULL VALUES '[' (items+=nullRange (',' items+=nullRange)*)? ']';

nullRange
    : '*' ':' ('*' | hi=constant)
    | lo=constant (colon=':' ('*' | hi=constant))?
    | refused=structure
    ;

// The cell type in the parameters of decode, whose fields are declared as in C.
baseType : (STRUCT '{' fields+=baseField (',' fields+=baseField)* '}' | type=typeName) EOF;

baseField : type=typeName (field=label | number=INTEGER)?;

// Storage layout

// The option --tiling of an import.
layoutAlone : clauses+=layout+ EOF;

layout : TILING scheme=tiling | INDEX choice=WORD | COMPRESSION choice=WORD | STORAGE choice=WORD;

tiling
    : ALIGNED proportions=box size=tileSize?                                                        # aligned
    | REGULAR tile=box size=tileSize?                                                               # regular
    | DIRECTIONAL axes+=cuts (',' axes+=cuts)* (WITH sizeRule=WORD)? size=tileSize?                 # directional
    | AREA OF INTEREST areas+=box (',' areas+=box)* (WITH sizeRule=WORD)? size=tileSize?            # interest
    | STATISTIC areas+=box (',' areas+=box)* size=tileSize?
        (BORDER THRESHOLD border=INTEGER)? (INTEREST THRESHOLD share=constant)?                     # statistic
    | NO_TILING                                                                                     # unspecified
    ;

tileSize : TILE SIZE bytes=INTEGER;

cuts : '[' ('*' | items+=whole (',' items+=whole)*) ']';

box : '[' sides+=side (',' sides+=side)* ']';

side : lo=limit (':' hi=limit)?;

limit : '*' | value=whole;

whole : sign=('+' | '-')? digits=INTEGER;

// Expressions

expression
    : '*' colon=':' ('*' | hi=operation)
    | lo=operation (colon=':' ('*' | hi=operation))?
    ;

// The operators, tightest first.
operation
    : operand=operation selector=brackets                                                           # subset
    | operand=operation function=SDOM '(' argument=expression ')'                                   # sdomSubset
    | operand=operation (dot='.' (field=label | number=INTEGER) | dot=FIELD_NUMBER)                 # field
    | operand=operation nulls=nullSet                                                               # nullValues
    | CAST type=typeName ')' operand=operation                                                      # cast
    | operator=('+' | '-') operand=operation                                                        # prefix
    | left=operation operator=('*' | '/') right=operation                                           # infix
    | left=operation operator=(MAX | MIN) right=operation                                           # infix
    | left=operation operator=('+' | '-') right=operation                                           # infix
    | left=operation operator=('=' | UNEQUAL | '<' | '<=' | '>' | '>=') right=operation             # infix
    | left=operation operator=IS right=operation                                                    # infix
    | operand=operation operator=IS negation=NOT? NULL                                              # isNull
    | operator=NOT operand=operation                                                                # prefix
    | left=operation operator=AND right=operation                                                   # infix
    | left=operation operator=(OR | XOR) right=operation                                            # infix
    | left=operation operator=OVERLAY right=operation                                               # infix

    // These bodies run as far right as they can.
    | MARRAY over=variables VALUES body=operation                                                   # marray
    | CONDENSE operator=('+' | '*' | MIN | MAX | AND | OR | XOR) OVER over=variables
        (WHERE filter=expression)? USING body=operation                                             # condense
    | SORT operand=expression axis=along AS coordinate=name order=(ASC | DESC)? BY key=operation    # sort

    // The rest are closed: an operator after one applies to the whole of it.
    | CONCAT operands+=expression (WITH operands+=expression)+ axis=along                           # concat
    | FLIP operand=expression axis=along                                                            # flip
    | CASE subject=expression? branches+=branch+ ELSE otherwise=outcome END                         # case
    | CLIP '(' operand=expression ',' mask=shape ')' (WITH coordinates=COORDINATES)?                # clip
    | BOUNDS '(' sides+=ordinate sides+=ordinate ',' sides+=ordinate sides+=ordinate ')'            # bounds
    | SEL '(' operand=expression (',' selectors+=criterion)+ ')'                                    # sel
    | (WORD | keyword) '(' (arguments+=expression (',' arguments+=expression)* clauses+=reduction*)? ')' # call
    | (WORD | keyword | CLIP | SEL)                                                                 # reference
    | (INTEGER | FLOAT | NON_FINITE | BOOL)                                                         # literal
    | STRING                                                                                        # text
    | PARAMETER                                                                                     # parameter
    | ARRAY                                                                                         # array
    | '<' oid=STRING '>'                                                                            # oid
    | STRUCT? body=structure                                                                        # struct
    | body=brackets                                                                                 # list
    | '(' items+=expression (commas+=',' items+=expression)* ')'                                    # parenthesized
    ;

structure : '{' fields+=member (',' fields+=member)* '}';

member : (field=label ':')? value=operation (UNITS units=STRING)?;

// An axis selection whose name has no quotes is read as a call, and told from one later.
brackets : '[' items+=item (',' items+=item)* ']';

item : axis=STRING '(' value=expression ')' | value=expression;

variables : items+=variable (',' items+=variable)*;

variable : name IN domain=expression;

along : ALONG axis=axisName;

axisName : label | number=INTEGER;

branch : WHEN condition=expression THEN result=outcome;

outcome : NULL | value=expression;

criterion
    : POINT '(' x=ordinate y=ordinate ')'
    | subject=axisName ('.' part=WORD)? '(' values+=expression (',' values+=expression)* manner=WORD? ')'
    ;

reduction
    : ALONG (axes+=axisName | '(' axes+=axisName (',' axes+=axisName)* ')')
    | EVERY (unit=WORD | amount=operation unit=WORD?)
    | BY unit=WORD ('(' arguments+=expression (',' arguments+=expression)* manner=WORD? ')')?
    | WEIGHTED BY arguments+=expression
    | ROLLING amount=operation unit=WORD? manner=CENTERED?
    | RUNNING
    | AT LEAST amount=operation manner=PERCENT?
    ;

constant : sign=('+' | '-')? value=(INTEGER | FLOAT | NON_FINITE | BOOL);

// Shapes

shape
    : flat=flatShape
    | SUBSPACE points=vertices
    | CURTAIN '(' PROJECTION axes=vertices ',' flat=flatShape ')'
    | CORRIDOR '(' PROJECTION axes=vertices ',' LINESTRING path=vertices ',' flat=flatShape (',' discrete=DISCRETE)? ')'
    ;

flatShape
    : POLYGON polygons+=rings
    | MULTIPOLYGON '(' polygons+=rings (',' polygons+=rings)* ')'
    | LINESTRING line=vertices
    ;

rings : '(' items+=vertices (',' items+=vertices)* ')';

vertices : '(' items+=vertex (',' items+=vertex)* ')';

vertex : coordinates+=ordinate+;

ordinate : number=constant | parameter=PARAMETER | '(' computed=expression ')';

// Names

// A field or an axis.
label : word | STRING;

// Any word will do where only a name can stand.
word : name | BOOL | NON_FINITE | AS | CASE | CONCAT | CONDENSE | FLIP | FROM
    | MARRAY | NOT | NULL | SORT | WHEN | WHERE;

// A variable, which cannot be a word that means something else where an operand or an alias may stand.
name : WORD | keyword | CLIP | SEL;

keyword
    : ALIGNED | ALONG | ALTER | ANALYZE | AND | AREA | ASC | ASSIGN | AT | BEGIN | BORDER | BOUNDS | BY | CENTERED
    | COLLECTION | COMMIT | COMPRESSION | CORRIDOR | CREATE | CURTAIN | DELETE | DESC | DIRECTIONAL | DISCRETE | DROP
    | ELSE | END | EVERY | EXPLAIN | IN | INDEX | INSERT | INTEREST | INTO | IS | LEAST | LET | LINESTRING | MAX
    | MDARRAY | MIN | MULTIPOLYGON | NO_TILING | OF | OR | OVER | OVERLAY | POINT | POLYGON | PROJECTION | REGULAR
    | RENAME | REPLACE | ROLLBACK | ROLLING | RUNNING | SDOM | SELECT | SET | SIZE | STATISTIC | STORAGE | STRUCT
    | SUBSPACE | THEN | THRESHOLD | TILE | TILING | TO | TYPE | UNITS | UNSIGNED | UPDATE | USING | VALUES | VIEW
    | WEIGHTED | WITH | XOR
    ;
