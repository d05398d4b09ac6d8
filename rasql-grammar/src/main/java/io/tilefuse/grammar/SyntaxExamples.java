package io.tilefuse.grammar;

import io.tilefuse.grammar.generated.RasqlParser;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;

/** An example of each construct that has several parts, to show to someone who has left one out. */
final class SyntaxExamples {
    private static final Map<Class<?>, String> EXAMPLES = Map.ofEntries(
            Map.entry(RasqlParser.InsertContext.class, "insert into c values <[0:1] 1, 2>"),
            Map.entry(RasqlParser.UpdateContext.class, "update c as v set v[0:9] assign v[0:9] * 2"),
            Map.entry(RasqlParser.DeleteContext.class, "delete from c as v where oid(v) = 513"),
            Map.entry(RasqlParser.FileListContext.class, FromFilesBuilder.EXAMPLE),
            Map.entry(RasqlParser.LetsContext.class, "select w * w from s let v = s.nir - s.red, w = v + 1"),
            Map.entry(RasqlParser.CreateCollectionContext.class, "create collection c GreySet"),
            Map.entry(RasqlParser.CreateViewContext.class, "create view warm as select c - 273.15 from cube as c"),
            Map.entry(RasqlParser.CreateTypeContext.class, "create type Pixel as (red char, height float)"),
            Map.entry(RasqlParser.TypeDefinitionContext.class, "create type Image as char mdarray [x, y(0:99)]"),
            Map.entry(RasqlParser.AxisDefinitionsContext.class, "mdarray [x, y(0:99), t(0:*)]"),
            Map.entry(RasqlParser.NullSetContext.class, "null values [0, 250:*, nan]"),
            Map.entry(RasqlParser.LayoutContext.class, "tiling aligned [0:99,0:99] tile size 65536 compression lz4"),
            Map.entry(RasqlParser.MarrayContext.class, "marray x in [0:9] values x[0] * 2"),
            Map.entry(RasqlParser.CondenseContext.class, "condense + over x in [0:9] using a[x]"),
            Map.entry(RasqlParser.SortContext.class, "sort a along 0 as i desc by avg_cells(a[i,*:*])"),
            Map.entry(RasqlParser.ConcatContext.class, "concat a with b along 0"),
            Map.entry(RasqlParser.FlipContext.class, "flip a along 0"),
            Map.entry(RasqlParser.CaseContext.class, "case when a > 0 then a else 0 end"),
            Map.entry(RasqlParser.SelContext.class, "sel(c, time(\"2004-02\"), lat(45:58))"),
            Map.entry(RasqlParser.ReductionContext.class, "avg_cells(c along time every month)"),
            Map.entry(RasqlParser.OidContext.class, "oid(v) = 513, or oid(v) = <\"host|RASBASE|513\">"),
            Map.entry(RasqlParser.ClipContext.class, "clip(a, polygon((0 0, 0 9, 9 9)))"));

    private SyntaxExamples() {}

    /** The example of the construct that this is, or is a part of. A mistake within an operand has none. */
    static Optional<String> of(ParserRuleContext part) {
        for (ParserRuleContext context = part; context != null; context = context.getParent()) {
            String example = EXAMPLES.get(context.getClass());
            if (example != null) {
                return Optional.of("For example: " + example);
            }
            if (context instanceof RasqlParser.OperationContext || context instanceof RasqlParser.ExpressionContext) {
                break;
            }
        }
        return Optional.empty();
    }
}
