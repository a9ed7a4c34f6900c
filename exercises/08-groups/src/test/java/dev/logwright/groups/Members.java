package dev.logwright.groups;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.wire.message.JoinGroup;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Members for tests. Each call makes new strings, as reading a request does, so comparing them with == fails. */
final class Members {
    private Members() {}

    /** A member whose metadata for a protocol is its id, a slash and the protocol's name. */
    static Member member(String id, @Nullable String instanceId, int rebalanceTimeoutMs, List<String> protocols) {
        List<JoinGroup.Protocol> offered = protocols.stream()
                .map(name -> new JoinGroup.Protocol(copy(name), bytes(id + "/" + name)))
                .toList();
        return new Member(
                copy(id),
                copy(instanceId),
                "client",
                "/host",
                10_000,
                rebalanceTimeoutMs,
                "consumer",
                offered,
                Member.NOTHING);
    }

    static Member dynamic(String id, String... protocols) {
        return member(id, null, 60_000, protocols.length == 0 ? List.of("range") : List.of(protocols));
    }

    static Member named(String id, String instanceId) {
        return member(id, instanceId, 60_000, List.of("range"));
    }

    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(UTF_8));
    }

    static String text(ByteBuffer bytes) {
        return UTF_8.decode(bytes.duplicate()).toString();
    }

    private static @Nullable String copy(@Nullable String text) {
        return text == null ? null : String.valueOf(text.toCharArray());
    }
}
