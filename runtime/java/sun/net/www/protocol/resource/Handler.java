package sun.net.www.protocol.resource;

import dexrt.Resources;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/** Opens the URLs of {@link Resources}. The JDK finds a protocol's handler by this class name. */
public final class Handler extends URLStreamHandler {
  public Handler() {}

  @Override
  protected URLConnection openConnection(URL url) {
    return new URLConnection(url) {
      private final byte[] contents = Resources.read(url);

      @Override
      public void connect() throws IOException {
        if (contents == null) {
          throw new FileNotFoundException(url.toString());
        }
        connected = true;
      }

      @Override
      public InputStream getInputStream() throws IOException {
        connect();
        return new ByteArrayInputStream(contents);
      }

      @Override
      public long getContentLengthLong() {
        return contents == null ? -1 : contents.length;
      }

      @Override
      public String getContentType() {
        return guessContentTypeFromName(url.getPath());
      }
    };
  }

  /** The host of a resource is no machine, so comparing URLs must not look it up. */
  @Override
  protected InetAddress getHostAddress(URL url) {
    return null;
  }
}
