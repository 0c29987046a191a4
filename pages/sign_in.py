"""The page that asks for the access key. It needs no asset, since those need the key too."""

_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>OncoWeave</title>
<style>
  body { font: 14px/1.45 system-ui, sans-serif; color: #1c2530; }
  form { display: grid; gap: 10px; max-width: 340px; margin: 18vh auto; }
  h1, p { margin: 0; }
  h1 { color: #1f5fae; font-size: 20px; }
  input, button { padding: 7px 10px; border: 1px solid #b9c1cc; border-radius: 5px; font: inherit; }
  button { border-color: #1f5fae; background: #1f5fae; color: white; font-weight: 600; }
  [role=alert] { color: #a32a12; }
</style>
<form method="post">
  <h1>OncoWeave</h1>
  <p>This server needs its access key. Whoever runs it for your lab can give you that.</p>
  <label for="key">Access key</label>
  <input id="key" name="key" type="password" autocomplete="current-password" required autofocus>
  <!-- problem -->
  <button>Open</button>
</form>
</html>
"""


def sign_in_page(*, wrong: bool) -> str:
    problem = '<p role="alert">That is not the key. It may have been changed.</p>'
    return _PAGE.replace("<!-- problem -->", problem if wrong else "")
