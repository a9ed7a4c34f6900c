package dev.logwright.coordination.message;

import dev.logwright.coordination.Credentials;
import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import java.util.UUID;

/** Passes on the changes that clients have asked a broker for. */
public final class Forward {
    public static final Api<Request, Response> API = Api.of(
                    1002, "Forward", new VersionRange(0, 0), 0, Request.class, Response.class)
            .unadvertised();

    private Forward() {}

    public record Request(Credentials credentials, List<Item> items) {}

    /**
     * One change.
     *
     * @param id the same in every attempt. A new topic gets it as its own, so a retry can recognize its earlier success
     */
    public record Item(UUID id, boolean validateOnly, ChangeEntry change) {}

    /**
     * What became of the changes.
     *
     * @param error if there is one, there are no verdicts. Only after {@code REQUEST_TIMED_OUT} may anything have changed
     * @param position the first state that shows the changes
     * @param verdicts one for each item, in order
     */
    public record Response(ErrorCode error, Position position, List<Verdict> verdicts) {
        public static Response refusal(ErrorCode error) {
            return new Response(error, Position.NOWHERE, List.of());
        }
    }

    public record Verdict(ErrorCode error, @Abridged String reason) {
        public static final Verdict ACCEPTED = new Verdict(ErrorCode.NONE, "");
    }
}
