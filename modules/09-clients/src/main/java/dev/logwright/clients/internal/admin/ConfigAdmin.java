package dev.logwright.clients.internal.admin;

import dev.logwright.wire.message.DescribeConfigs;
import dev.logwright.wire.message.DescribeConfigs.Config;
import dev.logwright.wire.message.IncrementalAlterConfigs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Reads the settings of topics and brokers, and changes those of topics. */
public final class ConfigAdmin {
    private final Calls calls;

    ConfigAdmin(Calls calls) {
        this.calls = calls;
    }

    public CompletableFuture<List<Config>> ofTopic(String name) {
        return calls.run(
                "read the settings of the topic '" + name + "'",
                () -> calls.lookUpTopic(name)
                        .thenCompose(directory ->
                                calls.toAnyBroker(DescribeConfigs.API, request(DescribeConfigs.RESOURCE_TOPIC, name)))
                        .thenApply(ConfigAdmin::configsIn));
    }

    /** Only the broker itself knows what it was started with. */
    public CompletableFuture<List<Config>> ofBroker(int id) {
        return calls.run(
                "read the settings of broker " + id,
                () -> calls.brokers()
                        .thenCompose(directory -> calls.send(
                                directory.broker(id),
                                DescribeConfigs.API,
                                request(DescribeConfigs.RESOURCE_BROKER, Integer.toString(id))))
                        .thenApply(ConfigAdmin::configsIn));
    }

    /** Makes all the changes, or none. */
    public CompletableFuture<Void> alterTopic(String name, Map<String, String> set, Collection<String> delete) {
        var edits = new ArrayList<IncrementalAlterConfigs.Config>();
        set.forEach(
                (key, value) -> edits.add(new IncrementalAlterConfigs.Config(key, IncrementalAlterConfigs.SET, value)));
        delete.forEach(key -> edits.add(new IncrementalAlterConfigs.Config(key, IncrementalAlterConfigs.DELETE, null)));
        var topic = new IncrementalAlterConfigs.ResourceRequest(DescribeConfigs.RESOURCE_TOPIC, name, edits);
        var request = new IncrementalAlterConfigs.Request(List.of(topic), false);
        return calls.run(
                "change the settings of the topic '" + name + "'",
                () -> calls.lookUpTopic(name)
                        .thenCompose(directory -> calls.toController(directory, IncrementalAlterConfigs.API, request))
                        .thenAccept(response ->
                                response.resources().forEach(each -> Calls.check(each.error(), each.errorMessage()))));
    }

    private static DescribeConfigs.Request request(byte type, String name) {
        return new DescribeConfigs.Request(List.of(new DescribeConfigs.ResourceRequest(type, name, null)), true);
    }

    private static List<Config> configsIn(DescribeConfigs.Response response) {
        response.resources().forEach(each -> Calls.check(each.error(), each.errorMessage()));
        return response.resources().stream()
                .flatMap(each -> each.configs().stream())
                .toList();
    }
}
