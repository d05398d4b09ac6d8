package io.tilefuse.binder.map;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.type.NullSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;

/** The functions of a surface's {@link Gradient}, with the defaults of {@code gdaldem}. */
public enum Terrain {
    /** In degrees from the horizontal. */
    SLOPE {
        @Override
        Lane at(Gradient gradient) {
            Expr angle = Exprs.apply(Primitive.ATAN, Exprs.apply(Primitive.SQRT, squared(gradient)));
            return degrees(Exprs.convert(times(angle, 180 / Math.PI), Atom.FLOAT), Constant.FALSE);
        }
    },

    /** The way down, in degrees clockwise from north. Flat ground has none. */
    ASPECT {
        @Override
        Lane at(Gradient gradient) {
            Expr uphill = times(Exprs.apply(Primitive.ATAN2, gradient.east(), gradient.north()), 180 / Math.PI);
            Expr downhill = Exprs.convert(Exprs.add(uphill, number(180)), Atom.FLOAT);
            return degrees(
                    Exprs.select(
                            Exprs.equal(downhill, Constant.of(Atom.FLOAT, 360)), Constant.zero(Atom.FLOAT), downhill),
                    Exprs.and(Exprs.isZero(gradient.east()), Exprs.isZero(gradient.north())));
        }
    },

    /** From 1 in shadow to 255 in full light, which comes from the north-west and from 45 degrees up. */
    HILLSHADE {
        @Override
        Lane at(Gradient gradient) {
            Expr towardsSun =
                    Exprs.add(number(Math.sqrt(0.5)), times(Exprs.subtract(gradient.east(), gradient.north()), 0.5));
            Expr cosine =
                    Exprs.divide(towardsSun, Exprs.apply(Primitive.SQRT, Exprs.add(number(1), squared(gradient))));
            Expr lacking = Exprs.isNan(cosine);
            Expr shade = Exprs.add(number(1.5), times(Exprs.max(cosine, number(0)), 254));
            return new Lane(
                    Exprs.convert(Exprs.select(lacking, number(0), shade), Atom.CHAR),
                    lacking,
                    new Band(toString(), Map.of(), OptionalLong.of(0)));
        }
    };

    abstract Lane at(Gradient gradient);

    public BoundCells of(BoundCells heights) {
        return Gradient.map(
                heights,
                toString(),
                gradient -> Cell.of(at(gradient), NullSet.NONE).derivedFrom(List.of(Cell.MISSING)));
    }

    Lane degrees(Expr angle, Expr undefined) {
        return new Lane(
                angle,
                Exprs.or(Exprs.isNan(angle), undefined),
                new Band(toString(), Map.of(Band.UNITS, Attribute.of("degree")), OptionalLong.empty()));
    }

    private static Expr squared(Gradient gradient) {
        return Exprs.add(
                Exprs.multiply(gradient.east(), gradient.east()), Exprs.multiply(gradient.north(), gradient.north()));
    }

    private static Expr times(Expr value, double factor) {
        return Exprs.multiply(value, number(factor));
    }

    private static Expr number(double value) {
        return Constant.of(Atom.DOUBLE, value);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
