package dexrt;

import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import sun.net.www.ParseUtil;

/** The files that were compiled into the program, which URLs call {@code resource:/NAME}. */
public final class Resources {
  /** The host in the URL of a file of the core library. */
  private static final String CORE = "java.base";

  private Resources() {}

  /** The URL of each file with this name. */
  @SuppressWarnings("deprecation") // A URI would need the name escaped.
  public static List<URL> find(String name, boolean inCore) {
    List<URL> urls = new ArrayList<>();
    for (int index = 0; exists(name, inCore, index); ++index) {
      String file = ParseUtil.encodePath("/" + name) + (index == 0 ? "" : "#" + index);
      try {
        urls.add(new URL("resource", inCore ? CORE : "", file));
      } catch (MalformedURLException impossible) {
        throw new InternalError(impossible);
      }
    }
    return urls;
  }

  /** The URL of the first file with this name, or null. */
  public static URL findFirst(String name, boolean inCore) {
    List<URL> urls = find(name, inCore);
    return urls.isEmpty() ? null : urls.get(0);
  }

  /** The contents of what {@link #find} found, or null. */
  public static byte[] read(URL url) {
    String name = ParseUtil.decode(url.getPath());
    String index = url.getRef();
    return read(
        name.substring(name.indexOf('/') + 1),
        CORE.equals(url.getHost()),
        index == null || !index.matches("[0-9]{1,9}") ? 0 : Integer.parseInt(index));
  }

  /** The contents of a file of the core library, or null. */
  public static byte[] readFromCore(String name) {
    return read(name, true, 0);
  }

  private static native boolean exists(String name, boolean inCore, int index);

  private static native byte[] read(String name, boolean inCore, int index);
}
