package dev.aer1.journal.redact;

import static dev.aer1.journal.redact.Label.ABOUT;
import static dev.aer1.journal.redact.Label.CARD;
import static dev.aer1.journal.redact.Label.CONTENT;
import static dev.aer1.journal.redact.Label.HEADER;
import static dev.aer1.journal.redact.Label.HINT;
import static dev.aer1.journal.redact.Label.ID;
import static dev.aer1.journal.redact.Label.KEY;
import static dev.aer1.journal.redact.Label.LIKELY;
import static dev.aer1.journal.redact.Label.NUMBER;
import static dev.aer1.journal.redact.Label.PASSWORD;
import static dev.aer1.journal.redact.Label.TOKEN;
import static dev.aer1.journal.redact.Label.VALUE;
import static dev.aer1.journal.redact.Label.VARIANT;

import java.util.List;

/**
 * What the words of a name mean. To teach the redactor a name, add it to a row.
 *
 * <p>A term matches in any case and with any separator or none: {@code api_key} is also {@code
 * APIKey} and "API key". With a {@code *} it also matches the end of a longer word, as in {@code
 * PGPASSWORD}. Where two terms match, the longer wins.
 */
final class Vocabulary {
  /** Terms with one meaning, separated by white space. */
  record Row(Label label, String terms) {}

  static final List<Row> ROWS =
      List.of(
          new Row(
              PASSWORD,
              """
              *password *passwords *passwd *pass_phrase *pass_code password_hash password_digest
              *api_key api_keys *access_key *secret_key secret_key_base *private_key priv_key
              signing_key encryption_key master_key account_key shared_key session_key auth_key
              subscription_key license_key licence_key product_key app_key hmac_key recovery_key
              unseal_key key_data client_secret secret_string secret_binary secure_string
              access_token access_tokens refresh_token auth_token api_token api_tokens
              shared_access_signature seed_phrase recovery_phrase recovery_code recovery_codes
              backup_code backup_codes code_verifier client_assertion security_answer secret_answer
              *sessid jsessionid requirepass masterauth *storepass keypass sshpass rootpw bindpw
              identified_by key_content key_material snmp_community community_string wpa_psk wifi_key network_key setup_key
              *passwort *kennwort mot_de_passe contraseña contrasena senha palavra_passe
              *wachtwoord *lösenord losenord *passord adgangskode salasana hasło haslo heslo jelszó
              şifre şifreniz sifre parola lozinka kata_sandi mật_khẩu пароль κωδικός סיסמה كلمة_المرور
              पासवर्ड รหัสผ่าน *密码 *密碼 *口令 *パスワード *비밀번호"""),
          new Row(HEADER, "*authorization *cookie"),
          new Row(
              TOKEN, "*secret secrets *token credential credentials cookies jwt bearer mnemonic"),
          new Row(
              LIKELY,
              "pass *pwd pw pswd dbpass psk creds mdp clave security_question security_questions recovery_question"),
          new Row(HINT, "auth tokens pepper secreto segredo geheimnis токен секрет *密钥 *令牌"),
          new Row(
              KEY,
              "key keys secret_id private dek routing_key auth_code authorization_code hmac seed pat schlüssel clé chave ключ"),
          new Row(
              CARD,
              "card cards card_number cc_number cc_num ccn pan amex visa mastercard kartennummer tarjeta"),
          new Row(
              NUMBER,
              """
              pin pin_code otp otp_code totp mfa_code two_factor_code 2fa_code sms_code verification_code access_code
              one_time_code authentication_code reset_code unlock_code alarm_code gate_code puk combination sin login_code door_code *暗証番号 *验证码
              cvv cvc cvn csc security_code card_code card_verification card_cid amex_cid cryptogramme cryptogramme_visuel
              kartenprüfnummer código_de_seguridad código_de_segurança
              ssn social_security social_insurance national_insurance nino ni_number national_id tax_id
              taxpayer_id tax_number tin itin passport passport_id drivers_license driver_license
              driver_s_license drivers_licence driving_licence dl_number government_id id_card
              id_number identity_number personal_id aadhaar aadhar cpf curp dni nie bsn pesel personnummer
              nric steuer_id codice_fiscale nhs_number *身份证号"""),
          new Row(
              ID,
              """
              id ids *uuid *guid uid oid sid kid cid ulid arn etag *hash hashes sha md digest
              *checksum sum integrity fingerprint thumbprint commit revision rev ref reference
              version serial nonce state salt signature sig trace traceparent span correlation
              request order tracking invoice transaction txn tx receipt confirmation_number imei
              sku isbn barcode address wallet cursor marker offset after before next boundary
              identifier slug gclid fbclid challenge jti sub build timestamp job run task event
              document doc video playlist container
              public_key pub_key *pubkey host_key publishable_key site_key idempotency_key cache_key
              partition_key sort_key row_key object_key s3_key foreign_key using_rsa_key recv_keys part parent parents head tree merkle_root state_root dedup_key
              page_token paging_token pagination_token next_token continuation_token continue_token
              cursor_token sync_token resume_token skip_token delta_token forward_token
              backward_token starting_token idempotency_token cancellation_token progress_token
              client_request_token"""),
          new Row(
              ABOUT,
              """
              name names *username user login email owner author account host *hostname server port
              database db_name domain region namespace project tenant issuer audience scope scopes
              role type types kind format algorithm alg method mode scheme provider source class
              file files filename path dir directory location url uri link endpoint sock header_name
              prefix suffix pattern regex label labels title description hint help message error
              prompt placeholder policy rule rules strength length len size count limit min max
              usage used budget cost price amount balance symbol decimals brand last_four last
              status enabled disabled required valid set reset changed change rotation age ttl
              timeout lifetime expiry expires expiration expired exp in at on date time days seconds
              created updated modified attempts metadata annotations from encoder encoding hasher
              authentication encryption manager service store cache helper handler validator
              filter form page model password_stdin env var tag tags index ms image country team repo repository branch group plan device instance network product company org ssid zip postal postcode postal_code question phone total
              py js ts tsx jsx java kt go rb rs cs php html css yaml yml test spec
              per_token first_token max_token stop_token eos_token bos_token pad_token unk_token
              sep_token cls_token mask_token no_password nopasswd ask_pass allow_credentials existing_secret"""),
          new Row(
              VARIANT,
              """
              prod production live stage staging dev qa uat local old new current previous primary
              secondary admin root confirm confirmation repeat again plain raw clear hex b base
              encoded encrypted enc hashed pem json str field textbox box header number num no nr code codes full unmasked community"""),
          new Row(CONTENT, "content contents stdout output response result reply"),
          new Row(
              VALUE,
              "value values val default string text plaintext input data payload fill send_keys answer stdin"));

  private Vocabulary() {}
}
