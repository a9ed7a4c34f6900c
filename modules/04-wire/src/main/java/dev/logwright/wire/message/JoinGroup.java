package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first half of a rebalance: asks for a place in a group's next generation, and waits until all have asked. */
public final class JoinGroup {
    public static final Api<Request, Response> API =
            Api.of(11, "JoinGroup", new VersionRange(2, 5), 6, Request.class, Response.class);

    private JoinGroup() {}

    /**
     * Who is joining, and what it can do.
     *
     * @param memberId empty the first time. From version 4 the answer is then {@code MEMBER_ID_REQUIRED}, with an id
     * @param groupInstanceId set by a static member, which keeps its place across a restart
     * @param protocolType "consumer", for consumers
     * @param protocols the most preferred first
     */
    public record Request(
            String groupId,
            int sessionTimeoutMs,
            int rebalanceTimeoutMs,
            String memberId,
            @Since(5) @Nullable String groupInstanceId,
            String protocolType,
            List<Protocol> protocols) {}

    /** For consumers, an assignor's name and a subscription. */
    public record Protocol(String name, ByteBuffer metadata) {}

    /** Only the leader is told of the members. After an error the generation is -1, and the strings may be empty. */
    public record Response(
            int throttleTimeMs,
            ErrorCode error,
            int generationId,
            String protocolName,
            String leader,
            String memberId,
            List<Member> members) {}

    /** A member, with its metadata for the protocol that was chosen. */
    public record Member(
            String memberId, @Since(5) @Nullable String groupInstanceId, ByteBuffer metadata) {}
}
