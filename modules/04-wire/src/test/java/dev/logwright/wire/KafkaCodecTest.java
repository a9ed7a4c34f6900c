package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.logwright.testkit.Seed;
import dev.logwright.wire.message.Produce;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.InvalidMetadataException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.protocol.types.Schema;
import org.apache.kafka.common.protocol.types.Type;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds every message, in every version that we implement, to the codec of Apache Kafka's Java client. */
class KafkaCodecTest {
    private static final int SAMPLES = 60;

    @Test
    void theDeclaredApisAreThoseThatClientsNeed() {
        assertThat(DeclaredApis.all())
                .map(api -> api + " " + api.versions())
                .containsExactly(
                        "Produce 3-7",
                        "Fetch 4-10",
                        "ListOffsets 1-4",
                        "Metadata 0-9",
                        "OffsetCommit 2-7",
                        "OffsetFetch 1-7",
                        "FindCoordinator 0-2",
                        "JoinGroup 2-5",
                        "Heartbeat 1-3",
                        "LeaveGroup 1-3",
                        "SyncGroup 1-3",
                        "DescribeGroups 0-4",
                        "ListGroups 0-4",
                        "ApiVersions 0-2",
                        "CreateTopics 3-4",
                        "DeleteTopics 1",
                        "DeleteRecords 0",
                        "InitProducerId 0-3",
                        "OffsetForLeaderEpoch 2-3",
                        "AddPartitionsToTxn 0-1",
                        "AddOffsetsToTxn 0-1",
                        "EndTxn 1",
                        "TxnOffsetCommit 1-3",
                        "DescribeConfigs 1",
                        "AlterConfigs 0",
                        "DescribeLogDirs 0-1",
                        "CreatePartitions 0",
                        "DeleteGroups 0",
                        "ElectLeaders 1",
                        "IncrementalAlterConfigs 0",
                        "AlterPartitionReassignments 0",
                        "ListPartitionReassignments 0",
                        "OffsetDelete 0");
        assertThat(Produce.API.advertised()).contains(new VersionRange(0, 7));
    }

    @Test
    void namesKeysAndFlexibleVersionsAreKafkas() {
        for (Api<?, ?> api : DeclaredApis.all()) {
            var theirs = ApiMessageType.fromApiKey((short) api.key());
            assertThat(api.name()).isEqualTo(theirs.name);
            for (short version = 0; version <= theirs.highestSupportedVersion(true); version++) {
                assertThat(api.isFlexible(version))
                        .as("%s v%d is flexible", api, version)
                        .isEqualTo(theirs.requestHeaderVersion(version) == 2);
            }
        }
    }

    @Test
    void errorCodesAreNamedAndClassifiedAsKafkasAre() {
        for (ErrorCode error : ErrorCode.values()) {
            Errors theirs = Errors.forCode(error.code());
            assertThat(List.of(error.name(), error.isRetriable(), error.needsFreshMetadata()))
                    .isEqualTo(List.of(
                            theirs.name(),
                            theirs.exception() instanceof RetriableException,
                            theirs.exception() instanceof InvalidMetadataException));
        }
    }

    @TestFactory
    Stream<DynamicTest> everyVersionOfEveryApi() {
        return DeclaredApis.all().stream()
                .flatMap(api -> IntStream.rangeClosed(
                                api.versions().min(), api.versions().max())
                        .mapToObj(version -> dynamicTest(api + " v" + version, () -> check(api, version))));
    }

    private static void check(Api<?, ?> api, int version) throws ReflectiveOperationException {
        var theirs = ApiMessageType.fromApiKey((short) api.key());
        checkNullability(api.requests().plan(version), theirs.requestSchemas()[version]);
        checkNullability(api.responses().plan(version), theirs.responseSchemas()[version]);

        var plain = new KafkaSamples(Seed.value(), false);
        var tagged = new KafkaSamples(Seed.value(), true);
        for (int i = 0; i < SAMPLES; i++) {
            KafkaSamples.Sample request = plain.request(api.key(), version);
            assertThat(Frames.hex(rewriteRequest(api, request))).isEqualTo(Frames.hex(request.frame()));
            KafkaSamples.Sample response = plain.response(api.key(), version);
            assertThat(Frames.hex(rewriteResponse(api, response))).isEqualTo(Frames.hex(response.frame()));
            if (api.isFlexible(version)) {
                // Unknown tags are dropped, so only the fields can be compared.
                rewriteRequest(api, tagged.request(api.key(), version));
                rewriteResponse(api, tagged.response(api.key(), version));
            }
        }
    }

    private static <Q extends Record> ByteBuffer rewriteRequest(Api<Q, ?> api, KafkaSamples.Sample sample)
            throws ReflectiveOperationException {
        ByteBuffer in = sample.frame().duplicate();
        RequestHeader header = RequestHeader.read(in);
        Q request = api.readRequest(header, in);

        assertThat(header).isEqualTo(sample.header());
        assertThat(in.remaining()).as("unread bytes").isZero();
        SameFields.check("request", request, sample.message());
        return Frames.join(api.requestFrame(header.apiVersion(), header.correlationId(), header.clientId(), request));
    }

    private static <R extends Record> ByteBuffer rewriteResponse(Api<?, R> api, KafkaSamples.Sample sample)
            throws ReflectiveOperationException {
        ByteBuffer in = sample.frame().duplicate();
        assertThat(ResponseHeader.read(in).correlationId())
                .isEqualTo(sample.header().correlationId());
        R response = api.readResponse(sample.header().apiVersion(), in);

        assertThat(in.remaining()).as("unread bytes").isZero();
        SameFields.check("response", response, sample.message());
        return Frames.join(api.responseFrame(sample.header(), response));
    }

    /** The samples show that we accept every null that Kafka does. This shows that we accept no other. */
    private static void checkNullability(Layout ours, Type theirs) {
        if (ours instanceof ArrayLayout array) {
            checkNullability(array.element(), theirs.arrayElementType().orElseThrow());
        } else if (ours instanceof StructLayout struct) {
            for (int i = 0; i < struct.fields().size(); i++) {
                StructLayout.Field field = struct.fields().get(i);
                Type type = ((Schema) theirs).get(i).def.type;
                assertThat(field.nullable())
                        .as("%s is nullable", field.accessor())
                        .isEqualTo(type.isNullable());
                checkNullability(field.layout(), type);
            }
        }
    }
}
