package dev.logwright.conformance;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;

/** A connection to one broker that speaks with Kafka's own message classes, and neither retries nor hides an error. */
final class Wire implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 60_000;

    private final Socket socket;

    Wire(String host, int port) {
        try {
            socket = new Socket(host, port);
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.setTcpNoDelay(true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <R extends ApiMessage> R call(int version, ApiMessage request, Class<R> responseType) {
        ApiKeys api = ApiKeys.forId(request.apiKey());
        var header = new RequestHeader(api, (short) version, "conformance", 1);
        ByteBuffer body = RequestUtils.serialize(header.data(), header.headerVersion(), request, (short) version);
        ByteBuffer answer = exchange(body);
        ResponseHeader.parse(answer, api.responseHeaderVersion((short) version));
        R response = responseType.cast(ApiMessageType.fromApiKey(api.id).newResponse());
        response.read(new ByteBufferAccessor(answer), (short) version);
        return response;
    }

    private ByteBuffer exchange(ByteBuffer body) {
        var frame = ByteBuffer.allocate(Integer.BYTES + body.remaining());
        try {
            socket.getOutputStream()
                    .write(frame.putInt(body.remaining()).put(body).array());
            var in = new DataInputStream(socket.getInputStream());
            return ByteBuffer.wrap(in.readNBytes(in.readInt()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
