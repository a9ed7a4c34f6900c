package dev.logwright.semantics.coordinator;

import dev.logwright.coordination.Credentials;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;

/** A partition leader's question to a coordinator: is this producer's transaction open, and does it include me? */
final class VerifyTransaction {
    static final Api<Request, Response> API = Api.of(
                    1021,
                    "VerifyTransaction",
                    new VersionRange(0, 0),
                    Api.NEVER_FLEXIBLE,
                    Request.class,
                    Response.class)
            .unadvertised();

    private VerifyTransaction() {}

    record Request(Credentials sender, String transactionalId, Identity producer, TopicPartition partition) {}

    record Response(ErrorCode error, int coordinatorEpoch) {}
}
