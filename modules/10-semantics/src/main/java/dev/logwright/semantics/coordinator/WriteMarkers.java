package dev.logwright.semantics.coordinator;

import dev.logwright.coordination.Credentials;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.Api;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** A coordinator's request that a broker end one transaction in some of the partitions that it leads. */
final class WriteMarkers {
    static final Api<Request, Response> API = Api.of(
                    1020, "WriteMarkers", new VersionRange(0, 0), Api.NEVER_FLEXIBLE, Request.class, Response.class)
            .unadvertised();

    private WriteMarkers() {}

    record Request(Credentials sender, Marker marker, List<Target> targets) {}

    record Marker(Identity producer, boolean committed, int coordinatorEpoch, long decidedAt) {}

    record Target(TopicPartition partition, int leaderEpoch) {}

    /** Any that is not listed must be asked again, whatever the reason. */
    record Response(List<TopicPartition> written) {}
}
