/**
 * The semantic cache: results and partial aggregates that earlier queries computed, or that others are computing now.
 *
 * <p>It has four operations. {@link io.tilefuse.engine.reuse.ComputationNames} and {@link io.tilefuse.engine.reuse.SourceStamps}
 * <em>compare</em>: is it the same computation, on the same tiles? {@link io.tilefuse.engine.reuse.StridedBox} finds the
 * <em>overlap</em> of a piece with a request. {@link io.tilefuse.engine.reuse.PieceAssembler} <em>projects</em> pieces into
 * the result, and {@link io.tilefuse.engine.reuse.CacheCoverage} takes the <em>difference</em>, which is left to compute. A
 * {@link io.tilefuse.engine.reuse.StageReuse} does all four for one stage of one plan.
 *
 * <p>Nothing is ever invalidated. A piece states a fact that stays true: this function of these tiles has these values.
 * So the cache need not hear of writes, transactions or other servers.
 */
package io.tilefuse.engine.reuse;
