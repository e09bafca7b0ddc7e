import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The PostgreSQL JDBC driver. Prints TAP. */
public final class JdbcTest {
  private static final String ID = "01ARZ3NDEKTSV4RRFFQ69G5FAV";
  private static final UUID AS_UUID = UUID.fromString("01563e3a-b5d3-d676-4c61-efb99302bd5b");

  private static Connection connection;
  private static int tests;

  private interface Binder {
    void bind(PreparedStatement statement) throws SQLException;
  }

  private JdbcTest() {}

  private static void is(Object found, Object expected, String name) {
    boolean passed = expected.equals(found);
    System.out.printf("%s %d - %s%n", passed ? "ok" : "not ok", ++tests, name);
    if (!passed) {
      System.err.printf("found %s, expected %s%n", found, expected);
    }
  }

  private static List<String> column(String sql, Binder binder) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      List<String> values = new ArrayList<>();
      binder.bind(statement);
      for (ResultSet rows = statement.executeQuery(); rows.next();) {
        values.add(String.valueOf(rows.getString(1)));
      }
      return values;
    }
  }

  private static int rowsRead() throws SQLException {
    return Integer.parseInt(column("SELECT rows_read()", s -> {}).get(0));
  }

  /** Often enough for the driver to prepare it, and the server to try a generic plan. */
  private static void lookup(String name, String condition, Binder binder, List<String> expected)
      throws SQLException {
    int before = rowsRead();
    List<String> found = List.of();
    for (int i = 0; i < 15; i++) {
      found = column("SELECT id FROM items WHERE " + condition, binder);
    }
    int read = rowsRead() - before;
    is(List.of(found, read > 0 && read < 1000), List.of(expected, true), name + " uses an index");
  }

  private static Binder array(String type, Object element) {
    return s -> s.setArray(1, connection.createArrayOf(type, new Object[] {element}));
  }

  private static Binder twice(int type) {
    return s -> {
      s.setObject(1, ID, type);
      s.setObject(2, ID, type);
    };
  }

  private static void lookups() throws SQLException {
    List<String> one = List.of(ID);
    List<String> page = column("SELECT id FROM items ORDER BY id LIMIT 2 OFFSET 1", s -> {});
    String paging = "id > ? ORDER BY id LIMIT 2";
    Binder time = s -> s.setTimestamp(1, Timestamp.valueOf("2017-01-01 00:00:00"));

    lookup("setString", "id = ?", s -> s.setString(1, ID), one);
    lookup("setObject", "id = ?", s -> s.setObject(1, AS_UUID), one);
    lookup("a list of strings", "id IN (?, ?)", twice(Types.VARCHAR), one);
    lookup("a list of untyped strings", "id IN (?, ?)", twice(Types.OTHER), one);
    lookup("COALESCE", "id = COALESCE(?, ?, id)", twice(Types.OTHER), one);
    lookup("a cast argument", "ulid_timestamp(id) = ulid_timestamp(?::ulid)",
        s -> s.setString(1, ID), one);
    lookup("a text array", "id = ANY (?)", array("text", ID), one);
    lookup("a varchar array", "id = ANY (?)", array("varchar", ID), one);
    lookup("a uuid array", "id = ANY (?)", array("uuid", AS_UUID), one);
    lookup("paging by string", paging, s -> s.setString(1, ID), page);
    lookup("paging by UUID", paging, s -> s.setObject(1, AS_UUID), page);
    lookup("a time with a cast", "id < ?::timestamptz", time, one);
    lookup("a time with none", "ulid_timestamp(id) < ?", time, one);
    lookup("a flake by setLong", "flake = ?", s -> s.setLong(1, 14246757444195114L), one);
    lookup(
        "a flake by setString", "flake = ?::ulid_flake", s -> s.setString(1, "00CMXB6TAK4SA"), one);
  }

  private static void inserts() throws SQLException {
    String insert = "INSERT INTO items (parent) VALUES (?)";
    List<Binder> binders = List.of(s
        -> s.setString(1, ID),
        s
        -> s.setObject(1, AS_UUID),
        s -> s.setNull(1, Types.VARCHAR), s -> s.setNull(1, Types.OTHER));
    List<String> returned = new ArrayList<>();

    for (Binder binder : binders) {
      returned.addAll(column(insert + " RETURNING parent", binder));
    }
    is(returned, List.of(ID, ID, "null", "null"), "setString, setObject and setNull insert");

    try (PreparedStatement batch = connection.prepareStatement(insert)) {
      for (int i = 0; i < 100; i++) {
        binders.get(i % binders.size()).bind(batch);
        batch.addBatch();
      }
      batch.executeBatch();
    }
    is(column("SELECT count(*) FROM items WHERE parent = ?", binders.get(0)), List.of("52"),
        "and so does a batch of them");
  }

  private static void results() throws SQLException {
    String sql = "SELECT id, id::uuid, ARRAY[id] FROM items ORDER BY 1 LIMIT 1";
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      ResultSet row = statement.executeQuery();
      row.next();
      Object element = ((Object[]) row.getArray(3).getArray())[0];
      is(row.getObject(1).getClass().getSimpleName(), "PGobject", "an id is a PGobject");
      is(row.getObject(2), AS_UUID, "or a UUID when cast");
      is(element.getClass().getSimpleName() + " " + element, "PGobject " + ID, "and an element");
    }
  }

  /** The SQLSTATE that a query raises when it is given this string. */
  private static String raised(String sql, String value) throws SQLException {
    try {
      column(sql, s -> s.setString(1, value));
      return "no error";
    } catch (SQLException error) {
      return error.getSQLState();
    } finally {
      connection.rollback();
    }
  }

  private static void errors() throws SQLException {
    is(raised("SELECT 1 FROM items WHERE id = ?", "01ARZ"), "22P02",
        "a bad id is the type's error");
    is(raised("SELECT ulid_timestamp(?)", ID), "42883", "a function's argument needs its cast");
    is(raised("SELECT COALESCE(?, id) FROM items", ID), "42804", "COALESCE refuses setString");
  }

  private static void uuidColumns() throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement("TABLE twins")) {
      ResultSet row = statement.executeQuery();
      row.next();
      is(row.getObject("kept", UUID.class).version(), 7, "a uuid column can use gen_ulid_v7()");

      Object found;
      try {
        found = row.getObject("converted", UUID.class);
      } catch (ClassCastException error) {
        found = error.getClass();
      }
      is(found, ClassCastException.class, "a ulid column cannot be read as a UUID");
    }
  }

  public static void main(String[] arguments) throws SQLException {
    String url = "jdbc:postgresql://127.0.0.1:" + System.getenv("PGPORT") + "/postgres";
    connection = DriverManager.getConnection(url, "driver", System.getenv("PGPASSWORD"));
    connection.setAutoCommit(false);
    lookups();
    inserts();
    uuidColumns();
    results();
    errors();
    connection.close();
    System.out.println("1.." + tests);
  }
}
