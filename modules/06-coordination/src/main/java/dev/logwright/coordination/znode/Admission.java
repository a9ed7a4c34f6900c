package dev.logwright.coordination.znode;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The last of a broker's registrations that a controller has dealt with. */
public record Admission(
        long brokerEpoch,
        UUID directoryId,
        UUID incarnation,
        @Nullable String rack) {}
