package dev.logwright.coordination.controller;

import dev.logwright.coordination.message.Forward;
import dev.logwright.coordination.message.Report;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What has reached a controller since its last round began. */
final class Inbox {
    /** Some changes, and the answer that their broker is waiting for. */
    record Forwarded(List<Forward.Item> items, CompletableFuture<Forward.Response> answer) {}

    final List<Forwarded> forwarded = new ArrayList<>();
    final List<Report.Request> reports = new ArrayList<>();
    boolean rebalanceIsDue;

    void refuseAll(ErrorCode error) {
        forwarded.forEach(changes -> changes.answer().complete(Forward.Response.refusal(error)));
    }
}
