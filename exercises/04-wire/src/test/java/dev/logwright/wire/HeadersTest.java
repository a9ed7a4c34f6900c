package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.constraints.WithNull;
import org.junit.jupiter.api.Test;

class HeadersTest {
    private static final RequestHeader METADATA_V8 = new RequestHeader(3, 8, 7, "me");
    private static final RequestHeader METADATA_V9 = new RequestHeader(3, 9, 7, "me");

    @Test
    void aRequestHeaderIsKeyVersionCorrelationIdAndClientId() {
        String rule = "the four fields come in this order";
        fixedPart(METADATA_V8).assertWrittenBy(rule, out -> Headers.writeRequest(out, METADATA_V8, false));
        fixedPart(METADATA_V8).assertRead(rule, Headers::readRequest, METADATA_V8, 0);
    }

    @Test
    void aFlexibleRequestHeaderGainsTagsButKeepsItsClassicClientId() {
        fixedPart(METADATA_V9)
                .varint("tagged fields", 0)
                .assertWrittenBy(
                        "a flexible header ends with tagged fields, and its client id is not compact",
                        out -> Headers.writeRequest(out, METADATA_V9, true));
    }

    @Test
    void readingStopsAfterTheClientId() {
        fixedPart(METADATA_V9)
                .assertRead("the tagged fields are left for the caller", Headers::readRequest, METADATA_V9, 1);
    }

    @Test
    void theClientIdMayBeNull() {
        var nameless = new RequestHeader(3, 8, 7, null);
        fixedPart(nameless).assertWrittenBy("null stays null", out -> Headers.writeRequest(out, nameless, false));
        fixedPart(nameless).assertRead("null stays null", Headers::readRequest, nameless, 0);
    }

    @Test
    void aResponseHeaderRepeatsTheCorrelationId() {
        String rule = "a classic response header is the request's correlation id";
        var bytes = new WireBytes().int32("correlation id", 7);
        bytes.assertWrittenBy(rule, out -> Headers.writeResponse(out, METADATA_V8, false));
        bytes.assertRead(rule, Headers::readResponse, 7, 1);
    }

    @Test
    void aFlexibleResponseHeaderGainsTags() {
        new WireBytes()
                .int32("correlation id", 7)
                .varint("tagged fields", 0)
                .assertWrittenBy(
                        "a flexible response header ends with tagged fields",
                        out -> Headers.writeResponse(out, METADATA_V9, true));
    }

    @Test
    void theResponseToApiVersionsNeverHasTagsInItsHeader() {
        var apiVersions = new RequestHeader(18, 3, 7, "me");
        new WireBytes()
                .int32("correlation id", 7)
                .assertWrittenBy(
                        "the response to ApiVersions has a classic header in every version",
                        out -> Headers.writeResponse(out, apiVersions, true));
        fixedPart(apiVersions)
                .varint("tagged fields", 0)
                .assertWrittenBy("the request is no exception", out -> Headers.writeRequest(out, apiVersions, true));
    }

    @Test
    void aHeaderThatIsCutShortIsRefused() {
        WireBytes request = fixedPart(METADATA_V8);
        for (int cut = 0; cut < request.size(); cut++) {
            request.assertRefusedIfCutAt(cut, "a frame may be too short for its header", Headers::readRequest);
        }
        new WireBytes()
                .int32("correlation id", 7)
                .assertRefusedIfCutAt(3, "a frame may be too short for its header", Headers::readResponse);
    }

    @Property(tries = 300)
    void anyKeyAndVersionCanBeWrittenAndRead(
            @ForAll short key,
            @ForAll short version,
            @ForAll int id,
            @ForAll @WithNull @AlphaChars @StringLength(max = 200) String clientId) {
        var header = new RequestHeader(key, version, id, clientId);
        String rule = "a header is the same whatever its numbers are";
        fixedPart(header).assertWrittenBy(rule, out -> Headers.writeRequest(out, header, false));
        fixedPart(header).assertRead(rule, Headers::readRequest, header, 1);
        new WireBytes().int32("correlation id", id).assertRead(rule, Headers::readResponse, id, 0);
    }

    @Property
    void responseHasTagsAgreesWithWhatIsWritten(@ForAll @IntRange(max = 90) int key, @ForAll boolean flexible) {
        var out = ByteBuffer.allocate(16);
        Headers.writeResponse(out, new RequestHeader(key, 0, 7, null), flexible);

        assertThat(Headers.responseHasTags(key, flexible))
                .as("flexible responses have tags in their headers, except that of ApiVersions")
                .isEqualTo(flexible && key != 18)
                .isEqualTo(out.position() == 5);
    }

    private static WireBytes fixedPart(RequestHeader header) {
        return new WireBytes()
                .int16("api key", header.apiKey())
                .int16("api version", header.apiVersion())
                .int32("correlation id", header.correlationId())
                .string("client id", header.clientId(), false);
    }
}
