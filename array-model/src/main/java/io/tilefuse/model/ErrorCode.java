package io.tilefuse.model;

import java.util.Locale;

/** The kinds of mistake. Numbers below 10000 are the ones that rasdaman gives for the same mistake. */
public enum ErrorCode {
    TYPE_IN_USE(243),
    NO_ARRAYS_TO_STORE(243),
    NESTED_STRUCT_TYPE(244),
    UNEXPECTED_TOKEN(300),
    MIXED_LITERAL_TYPES(301),
    WRONG_LITERAL_COUNT(302),
    PREMATURE_END(308),
    COMPLEX_PARTS(311),
    NO_SUCH_AXIS(316),
    UNEQUAL_EXTENTS(343),
    PARTLY_OUTSIDE(344),
    TOO_MANY_AXES(345),
    REPEATED_AXIS(346),
    UNKNOWN_AXIS(347),
    UNEQUAL_DOMAINS(351),
    CONCAT_TYPES(352),
    ARRAY_EXPECTED(353),
    BOOL_ARRAY_EXPECTED(354),
    UNKNOWN_COLLECTION(355),
    WHOLLY_OUTSIDE(356),
    UNKNOWN_VARIABLE(357),
    WHERE_NOT_BOOL(359),
    WRONG_DIMENSION(362),
    UNEQUAL_TYPES(363),
    NOT_NEEDS_BOOL(375),
    LOGIC_NEEDS_BOOL(376),
    CONVERSION_FAILED(381),
    STRING_OPERAND(385),
    BAD_INTERVAL(389),
    OPEN_BOUND(394),
    SDOM_NEEDS_ARRAY(395),
    NO_SUCH_INTERVAL(398),
    DOMAIN_EXPECTED(401),
    BAD_OPERAND(403),
    NESTED_CELL(404),
    NULLS_NEED_ARRAY(405),
    SHIFT_DIMENSION(407),
    INTEGER_EXPECTED(410),
    SCALAR_EXPECTED(412),
    COUNT_NEEDS_BOOL(415),
    UNBOUNDED_DOMAIN(420),
    CONCAT_AXIS(424),
    CONCAT_EXTENTS(425),
    CASE_CONDITIONS(428),
    CASE_RESULTS(430),
    DIVISION_BY_ZERO(433),
    ATAN2_NEEDS_FLOAT(434),
    UNSUPPORTED_TYPES(455),
    PALETTE_NEEDS_CHAR(457),
    BAD_NULL_VALUE(499),
    TOO_FEW_VERTICES(500),
    UNEQUAL_VERTICES(503),
    SHAPE_DIMENSION(507),
    SUBSPACE_DIMENSION(509),
    SUBSPACE_TOO_LARGE(515),
    SHAPE_OUTSIDE(518),
    POLYGONS_OUTSIDE(522),
    HOLE_OUTSIDE(523),
    BAD_PROJECTION(524),
    CORRIDOR_START(527),
    READ_ONLY(803),
    UPDATE_NEEDS_ARRAY(951),
    UPDATE_TYPES(952),
    UPDATE_BOUNDS(953),
    COLLECTION_EXISTS(955),
    UNKNOWN_SET_TYPE(956),
    NO_COLLECTION_TO_DROP(957),
    DOES_NOT_FIT_COLLECTION(959),
    INSERT_NEEDS_ARRAY(960),
    UPDATE_NEEDS_TRIM(961),
    UPDATE_OUTSIDE_SUBSET(967),
    UNKNOWN_TYPE(968),
    TYPE_EXISTS(969),
    UNKNOWN_FIELD(2002),
    NO_SUCH_FIELD_NUMBER(2003),
    OVERFLOW(10001),
    LIMIT_EXCEEDED(10002),
    NOT_SUPPORTED(10003),
    UNKNOWN_FUNCTION(10004),
    BAD_TILING(10005),
    BAD_UPLOAD(10006),
    FILE_NOT_ALLOWED(10007),
    REPEATED_NAME(10008),
    UNKNOWN_ENGINE(10009);

    private final int number;

    ErrorCode(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }

    /** A mistake of this kind. The message is a {@link String#format} pattern, in lower case and without a stop. */
    @SuppressWarnings("AnnotateFormatMethod")
    public RasqlException error(String message, Object... values) {
        return new RasqlException(number, String.format(Locale.ROOT, message, values), "", null, "");
    }
}
