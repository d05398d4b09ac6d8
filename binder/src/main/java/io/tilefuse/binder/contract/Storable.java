package io.tilefuse.binder.contract;

import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.plan.Plan;
import java.util.Optional;

/** An array to be stored, whose holes stay holes. It has no metadata if it is just what rasdaman would know. */
public record Storable(Plan plan, Optional<Metadata> metadata) {}
