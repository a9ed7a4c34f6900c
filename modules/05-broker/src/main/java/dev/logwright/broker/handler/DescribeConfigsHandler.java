package dev.logwright.broker.handler;

import static dev.logwright.broker.settings.Spelling.quote;
import static dev.logwright.wire.message.DescribeConfigs.RESOURCE_BROKER;
import static dev.logwright.wire.message.DescribeConfigs.RESOURCE_TOPIC;
import static dev.logwright.wire.message.DescribeConfigs.SOURCE_BROKER_FILE;
import static dev.logwright.wire.message.DescribeConfigs.SOURCE_DEFAULT;
import static dev.logwright.wire.message.DescribeConfigs.SOURCE_TOPIC;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DescribeConfigs;
import dev.logwright.wire.message.DescribeConfigs.Config;
import dev.logwright.wire.message.DescribeConfigs.Request;
import dev.logwright.wire.message.DescribeConfigs.ResourceRequest;
import dev.logwright.wire.message.DescribeConfigs.ResourceResponse;
import dev.logwright.wire.message.DescribeConfigs.Response;
import dev.logwright.wire.message.DescribeConfigs.Synonym;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Shows the settings of a topic or of this broker, and where each value comes from. */
public final class DescribeConfigsHandler implements Handler<Request, Response> {
    /**
     * What this broker was started with.
     *
     * @param values those that were set
     * @param topicDefaults those that stand for a topic's, by the topic's names
     */
    public record OwnSettings(
            int brokerId, List<Setting<?>> all, Map<String, String> values, Map<String, String> topicDefaults) {}

    private final Catalog catalog;
    private final OwnSettings own;

    public DescribeConfigsHandler(Catalog catalog, OwnSettings own) {
        this.catalog = catalog;
        this.own = own;
    }

    @Override
    public Api<Request, Response> api() {
        return DescribeConfigs.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        // Each resource once, or a small request could ask for an enormous response.
        var answers = new LinkedHashMap<String, ResourceResponse>();
        for (ResourceRequest resource : request.resources()) {
            answers.computeIfAbsent(
                    resource.type() + ":" + resource.name(), key -> answer(resource, request.includeSynonyms()));
        }
        return CompletableFuture.completedFuture(new Response(0, List.copyOf(answers.values())));
    }

    private ResourceResponse answer(ResourceRequest resource, boolean withSynonyms) {
        List<String> keys = resource.keys();
        try {
            List<Config> configs = configs(resource, withSynonyms).stream()
                    .filter(config -> keys == null || keys.isEmpty() || keys.contains(config.name()))
                    .toList();
            return new ResourceResponse(ErrorCode.NONE, null, resource.type(), resource.name(), configs);
        } catch (Refusal refusal) {
            return new ResourceResponse(refusal.error(), refusal.reason(), resource.type(), resource.name(), List.of());
        }
    }

    private List<Config> configs(ResourceRequest resource, boolean withSynonyms) {
        if (resource.type() == RESOURCE_TOPIC) {
            Topic topic = catalog.cluster().topics().get(resource.name());
            if (topic == null) {
                throw new Refusal(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, "there is no topic " + quote(resource.name()));
            }
            return TopicSettings.ALL.stream()
                    .map(setting -> config(setting, topic.settings(), own.topicDefaults(), false, withSynonyms))
                    .toList();
        }
        if (resource.type() == RESOURCE_BROKER && resource.name().equals(Integer.toString(own.brokerId()))) {
            return own.all().stream()
                    .map(setting -> config(setting, Map.of(), own.values(), true, withSynonyms))
                    .toList();
        }
        if (resource.type() == RESOURCE_BROKER && resource.name().isEmpty()) {
            return List.of(); // The defaults set on all running brokers, of which there are none.
        }
        throw new Refusal(
                ErrorCode.INVALID_REQUEST, "only topics and broker " + own.brokerId() + " are described here");
    }

    private static Config config(
            Setting<?> setting,
            Map<String, String> onTopic,
            Map<String, String> onBroker,
            boolean readOnly,
            boolean withSynonyms) {
        String name = setting.name();
        var sources = new ArrayList<Synonym>();
        if (onTopic.containsKey(name)) {
            sources.add(new Synonym(name, onTopic.get(name), SOURCE_TOPIC));
        }
        if (onBroker.containsKey(name)) {
            sources.add(new Synonym(name, onBroker.get(name), SOURCE_BROKER_FILE));
        }
        sources.add(new Synonym(name, setting.defaultText(), SOURCE_DEFAULT));
        Synonym winner = sources.get(0);
        return new Config(name, winner.value(), readOnly, winner.source(), false, withSynonyms ? sources : List.of());
    }
}
