package dev.logwright.clients.internal.producer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.ClientSettings;
import dev.logwright.clients.internal.SettingsReader;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.wire.ErrorCode;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A producer's settings. The names and defaults are Kafka's. */
public record ProducerSettings(
        ClientSettings client,
        short acks,
        Compression compression,
        int batchSize,
        int lingerMillis,
        int bufferMemory,
        int maxRequestSize,
        int maxBlockMillis,
        int deliveryTimeoutMillis,
        int retries,
        int maxBackoffMillis,
        int metadataMaxAgeMillis,
        boolean idempotent,
        @Nullable String transactionalId,
        int transactionTimeoutMillis) {

    public ProducerSettings {
        if (deliveryTimeoutMillis <= lingerMillis) {
            throw new IllegalArgumentException("delivery.timeout.ms (" + deliveryTimeoutMillis
                    + ") must be more than linger.ms (" + lingerMillis + "), or records would expire unsent");
        }
        if (idempotent && (acks != -1 || retries == 0)) {
            throw new IllegalArgumentException(
                    "enable.idempotence, which a transactional.id implies, needs acks=all and retries above 0");
        }
        if (transactionalId != null && !idempotent) {
            throw new IllegalArgumentException("a transactional.id does not go with enable.idempotence=false");
        }
        if (transactionalId != null
                && (transactionalId.isEmpty() || transactionalId.getBytes(UTF_8).length > Short.MAX_VALUE)) {
            throw new IllegalArgumentException("transactional.id must have from 1 to " + Short.MAX_VALUE + " bytes");
        }
    }

    /** Throws {@code IllegalArgumentException} for a bad or unknown setting. */
    public static ProducerSettings of(Map<String, ?> values) {
        var reader = new SettingsReader(values);
        short acks =
                Short.parseShort(reader.choice("acks", "all", "-1", "0", "1").replace("all", "-1"));
        int retries = reader.number("retries", Integer.MAX_VALUE, 0);
        String id = reader.text("transactional.id", "");
        boolean transactional = values.containsKey("transactional.id");
        String codec = reader.choice("compression.type", "none", "gzip", "snappy", "lz4", "zstd");
        var settings = new ProducerSettings(
                ClientSettings.read(reader, "producer"),
                acks,
                Compression.withLabel(codec).orElseThrow(),
                reader.number("batch.size", 16 * 1024, 0),
                reader.number("linger.ms", 5, 0),
                reader.number("buffer.memory", 32 * 1024 * 1024, 1),
                reader.number("max.request.size", 1024 * 1024, 1),
                reader.number("max.block.ms", 60_000, 0),
                reader.number("delivery.timeout.ms", 120_000, 1),
                retries,
                reader.number("retry.backoff.max.ms", 1000, 1),
                ClientSettings.metadataMaxAgeMillis(reader),
                reader.flag("enable.idempotence", transactional || (acks == -1 && retries > 0)),
                transactional ? id : null,
                reader.number("transaction.timeout.ms", 60_000, 1));
        reader.refuseOthers("producer");
        return settings;
    }

    /** Returns why this record could never be sent, if it could not. */
    public Optional<ClientFailure> refusal(OutgoingRecord record) {
        if (record.sizeAlone() > maxRequestSize) {
            return tooLarge(record, record.sizeAlone(), "max.request.size is " + maxRequestSize);
        }
        if (record.memory() > bufferMemory) {
            return tooLarge(record, record.memory(), "buffer.memory is " + bufferMemory);
        }
        if (record.headers().size() > LogRecord.MAX_HEADERS) {
            String reason = "the record has more than " + LogRecord.MAX_HEADERS + " headers";
            return Optional.of(new ClientFailure(ErrorCode.INVALID_RECORD, reason).prevented(record.action()));
        }
        return Optional.empty();
    }

    /** The reason for refusing a record that would fit once others have gone. */
    public ClientFailure bufferFull() {
        return new ClientFailure(
                ErrorCode.REQUEST_TIMED_OUT,
                "records that are not yet delivered fill buffer.memory (" + bufferMemory + " bytes)");
    }

    /** The bytes that a batch has for records. */
    int batchRoom() {
        return Math.max(0, Math.min(batchSize, maxRequestSize) - BatchHeader.SIZE);
    }

    /** The rules for delivering a batch whose first record was accepted at that time. */
    Delivery delivery(long acceptedAt) {
        int backoff = client.retryBackoffMillis();
        return new Delivery(acceptedAt + deliveryTimeoutMillis, retries, backoff, Math.max(backoff, maxBackoffMillis));
    }

    /** How long to wait to learn of a topic. A sender who will not block at all still wants the record delivered. */
    int metadataTimeoutMillis() {
        return maxBlockMillis == 0 ? deliveryTimeoutMillis : Math.min(maxBlockMillis, deliveryTimeoutMillis);
    }

    private static Optional<ClientFailure> tooLarge(OutgoingRecord record, long size, String limit) {
        String reason = "the record needs " + size + " bytes, and " + limit;
        return Optional.of(new ClientFailure(ErrorCode.MESSAGE_TOO_LARGE, reason).prevented(record.action()));
    }
}
